#include "ui/widgets/slow_work.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QShortcut>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

constexpr int barSteps = 1000;

std::unique_ptr<QWidget> newNotice(QWidget* parent, const QString& doing, QProgressBar* bar) {
    auto notice = std::make_unique<QWidget>(parent, Qt::Dialog);
    notice->setObjectName(QStringLiteral("slowWork"));
    notice->setWindowModality(Qt::ApplicationModal);
    notice->setMinimumWidth(320);
    auto* label = new QLabel(doing);
    label->setTextFormat(Qt::PlainText);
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
}

SlowWork::~SlowWork() = default;

void SlowWork::answer() {
    constexpr int unnoticedMilliseconds = 400;
    if (!notice_ && age_.elapsed() > unnoticedMilliseconds) {
        bar_ = new QProgressBar;
        notice_ = newNotice(parent_, doing_, bar_);
        notice_->show();
    }
    if (const auto share = task_.progress(); share && notice_) {
        bar_->setMaximum(barSteps);
        bar_->setValue(qRound(*share * barSteps));
    }
    // Clicks and keys wait unless the notice can take them.
    QCoreApplication::processEvents(notice_ && notice_->isVisible() ? QEventLoop::AllEvents
                                                                    : QEventLoop::ExcludeUserInputEvents);
    if (notice_ && !notice_->isVisible()) {
        task_.cancel();
    }
}

void paintHeavily(const QPainter& painter, const std::function<void()>& step) {
    if (Task::current() != nullptr && painter.device()->devType() == QInternal::Image) {
        aside(step);
    } else {
        step();
    }
}

} // namespace bouncelab
