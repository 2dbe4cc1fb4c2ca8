#include "ui/graphics/slow_work.h"

#include "core/io/interrupts.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QThread>
#include <QVBoxLayout>

#include <future>

namespace bouncelab {
namespace {

/// The work that this thread is doing just now.
thread_local SlowWork* current = nullptr;

bool onWindowThread() {
    return QThread::currentThread() == QCoreApplication::instance()->thread();
}

std::unique_ptr<QWidget> newNotice(QWidget* parent, const QString& doing) {
    auto notice = std::make_unique<QWidget>(parent, Qt::Dialog);
    notice->setObjectName(QStringLiteral("slowWork"));
    notice->setWindowModality(Qt::ApplicationModal);
    notice->setMinimumWidth(320);
    auto* label = new QLabel(doing);
    label->setTextFormat(Qt::PlainText);
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setAccessibleName(doing);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(notice.get());
    column->addWidget(label);
    column->addWidget(bar);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, notice.get(), &QWidget::close);
    QObject::connect(new QShortcut(QKeySequence::Cancel, notice.get()), &QShortcut::activated, notice.get(),
                     &QWidget::close);
    if (parent != nullptr) {
        notice->adjustSize();
        notice->move(parent->window()->geometry().center() - notice->rect().center());
    }
    return notice;
}

} // namespace

SlowWork::SlowWork(QWidget* parent, QString doing) : parent_(parent), doing_(std::move(doing)) {
    age_.start();
    current = this;
}

SlowWork::~SlowWork() {
    current = nullptr;
}

void SlowWork::answer() {
    constexpr int unnoticedMilliseconds = 400;
    if (!notice_ && age_.elapsed() > unnoticedMilliseconds) {
        notice_ = newNotice(parent_, doing_);
        notice_->show();
    }
    // What the events set off is no part of this work. Clicks and keys wait unless the notice can take them.
    const QScopedValueRollback<SlowWork*> apart(current, nullptr);
    QCoreApplication::processEvents(notice_ && notice_->isVisible() ? QEventLoop::AllEvents
                                                                    : QEventLoop::ExcludeUserInputEvents);
    cancelled_ = notice_ && !notice_->isVisible();
}

void SlowWork::aside(const std::function<void()>& step) {
    checkpoint();
    SlowWork* work = current;
    if (work == nullptr || !onWindowThread()) {
        step();
        return;
    }
    std::future<void> done = std::async(std::launch::async, [&] {
        const QScopedValueRollback part(current, work);
        step();
    });
    while (done.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        work->answer();
    }
    done.get();
}

void SlowWork::checkpoint() {
    throwIfInterrupted();
    if (current != nullptr && onWindowThread()) {
        current->answer();
    }
    if (current != nullptr && current->cancelled_) {
        throw Cancelled();
    }
}

void paintHeavily(const QPainter& painter, const std::function<void()>& step) {
    if (current != nullptr && painter.device()->devType() == QInternal::Image) {
        SlowWork::aside(step);
    } else {
        step();
    }
}

} // namespace bouncelab
