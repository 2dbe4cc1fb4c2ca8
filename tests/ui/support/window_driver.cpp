#include "tests/ui/support/window_driver.h"

#include "ui/forms/parameter_field.h"
#include "ui/widgets/style/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QStatusBar>

namespace bouncelab::testing {
namespace {

void setUpApplication() {
    static const QTemporaryDir home;
    [[maybe_unused]] static const bool done = [] {
        QApplication::setOrganizationName(QStringLiteral("bouncelab-tests"));
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
        qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
#if defined(Q_OS_WIN) || defined(Q_OS_DARWIN)
        QStandardPaths::setTestModeEnabled(true); // these ignore XDG_DATA_HOME
#endif
        theme::apply();
        return true;
    }();
}

void retype(QLineEdit& field, const QString& text) {
    field.setFocus();
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    field.insert(text);
}

} // namespace

WindowDriver::WindowDriver(Settings settings) {
    setUpApplication();
    if (settings == Settings::Fresh) {
        QSettings().clear();
    }
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
    dialogWatch_.start(20);
    window_ = std::make_unique<MainWindow>();
    if (settings == Settings::Fresh) {
        window_->resize(1280, 720);
    }
    player().setPlaying(false);
    player().reset();
    window_->show();
    window_->activateWindow();
    waitUntil([this] { return window_->isActiveWindow(); });
    waitForFrame();
}

WindowDriver::~WindowDriver() {
    if (!answers_.empty()) {
        QTest::qFail("an expected dialog never appeared", __FILE__, __LINE__);
    }
}

void WindowDriver::trigger(const QString& action, const QString& within) {
    find<QAction>(action, within).trigger();
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window_->activateWindow(); // with no window manager, nothing hands the focus back after a dialog
    waitUntil([this] { return window_->isActiveWindow(); });
    QTest::keyClick(window_->focusWidget() != nullptr ? window_->focusWidget() : window_.get(), key,
                    modifiers);
}

void WindowDriver::type(const QString& key, const QString& text) {
    auto* field = find<ParameterField>(key).findChild<QLineEdit*>();
    if (!field->isVisible()) {
        find<QAbstractButton>(QStringLiteral("moreSettings")).click();
    }
    retype(*field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

QString WindowDriver::problem(const QString& key) const {
    const auto* label = find<ParameterField>(key).findChild<QLabel*>(QStringLiteral("problem"));
    return label->isVisible() ? label->text() : QString();
}

void WindowDriver::openPreset(const QString& name) {
    trigger(name);
    player().setPlaying(false);
    player().reset();
    waitForFrame();
}

void WindowDriver::load(const Scenario& scenario) {
    window_->document().replace(scenario);
    player().setPlaying(false);
    player().reset();
    waitForFrame();
}

void WindowDriver::stepTo(double t) {
    waitForFrame();
    player().setPlaying(false);
    player().seek(t);
    waitUntil([&] { return player().time() == t; });
}

void WindowDriver::waitForFrame() const {
    waitUntil([this] { return player().frame() != nullptr; });
}

void WindowDriver::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, patience)) {
        throw std::runtime_error("what the test waited for never happened");
    }
}

void WindowDriver::expect(std::initializer_list<Answer> answers) {
    answers_.insert(answers_.end(), answers);
}

void WindowDriver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || dialog->property("answered").toBool()) {
        return;
    }
    dialog->setProperty("answered", true);
    if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
        messages_ << box->text();
    }
    Answer answer = otherwise_;
    if (!answers_.empty()) {
        answer = std::move(answers_.front());
        answers_.pop_front();
    }
    // Outside this timer's slot, so that the timer still runs if the answer opens another dialog.
    QTimer::singleShot(0, dialog, [dialog, answer] {
        const QPointer<QDialog> alive = dialog;
        answer(*dialog);
        if (alive && QTest::currentTestFailed()) {
            alive->reject(); // or the failed test would wait for ever
        }
    });
}

WindowDriver::Answer WindowDriver::chooseFile(const QString& path) {
    return [path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>(QStringLiteral("fileNameEdit"));
        QVERIFY(name != nullptr);
        name->setText(path);
        static_cast<QDialog&>(dialog).accept();
    };
}

WindowDriver::Answer WindowDriver::click(QMessageBox::StandardButton button) {
    return [button](QWidget& dialog) {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(box != nullptr && box->button(button) != nullptr);
        box->button(button)->click();
    };
}

WindowDriver::Answer WindowDriver::fillIn(const Fields& fields) {
    return [fields](QWidget& dialog) {
        for (const auto& [name, text] : fields) {
            if (auto* choice = dialog.findChild<QComboBox*>(name)) {
                QVERIFY(choice->findText(text, Qt::MatchStartsWith) >= 0);
                choice->setCurrentIndex(choice->findText(text, Qt::MatchStartsWith));
            } else {
                auto* field = dialog.findChild<QLineEdit*>(name);
                QVERIFY(field != nullptr);
                retype(*field, text);
            }
        }
        static_cast<QDialog&>(dialog).accept();
    };
}

ChartView& chartIn(const WindowDriver& lab, const char* panel) {
    return *lab.find<QDockWidget>(panel).findChild<ChartView*>();
}

QString statusOf(const WindowDriver& lab) {
    return lab.window().statusBar()->currentMessage();
}

QString exported(WindowDriver& lab, const QString& file, const Fields& fields, const char* panel) {
    lab.expect({WindowDriver::fillIn(fields), WindowDriver::chooseFile(lab.path(file))});
    lab.trigger("exportPicture", panel);
    return lab.path(file);
}

void moveMouse(QWidget& widget, QPointF to, Qt::MouseButtons buttons) {
    QMouseEvent move(QEvent::MouseMove, to, to, Qt::NoButton, buttons, {});
    QApplication::sendEvent(&widget, &move);
}

void dragWithMouse(QWidget& view, QPointF from, QPointF to, int rest) {
    QTest::mousePress(&view, Qt::LeftButton, {}, from.toPoint());
    for (const double part : {0.5, 1.0}) {
        moveMouse(view, from.toPoint() + (to - from) * part, Qt::LeftButton);
        QTest::qWait(rest);
    }
    QTest::mouseRelease(&view, Qt::LeftButton, {}, to.toPoint());
}

QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(patience);
    return QString::fromUtf8(process.readAll()).simplified();
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QList<QStringList> cellsOf(const QString& text, QChar separator) {
    QList<QStringList> rows;
    for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts)) {
        rows << line.split(separator);
    }
    return rows;
}

} // namespace bouncelab::testing
