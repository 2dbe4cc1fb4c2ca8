#pragma once

#include "tests/support/checks.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/charts/chart_view.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <deque>
#include <functional>

namespace bouncelab::testing {

/// Long enough for a loaded machine. It bounds a hang; no test measures time with it.
inline constexpr int patience = 60000;

/// The names of a dialog's fields, each with its text.
using Fields = std::vector<std::pair<QString, QString>>;

/// The real main window, 1280×720 and paused at t = 0, worked through its keys, fields, menus and dialogs.
/// Whatever it cannot find or wait for throws, which fails the test.
class WindowDriver {
public:
    enum class Settings { Fresh, Kept };
    using Answer = std::function<void(QWidget& dialog)>;

    explicit WindowDriver(Settings settings = Settings::Fresh);
    ~WindowDriver();

    [[nodiscard]] MainWindow& window() const { return *window_; }
    [[nodiscard]] Player& player() const { return window_->player(); }
    [[nodiscard]] const Scenario& scenario() const { return window_->document().scenario(); }
    /// A path in a folder that lasts as long as the driver.
    [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }

    /// The first child with this object name, under the window or under its child named `within`.
    template <class T>
    T& find(const QString& name, const QString& within = {}) const {
        const QObject* root = within.isEmpty() ? window_.get() : &find<QObject>(within);
        T* found = root->findChild<T*>(name);
        return found != nullptr ? *found : throw std::runtime_error("nothing is named " + name.toStdString());
    }

    void trigger(const QString& action, const QString& within = {});
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces the text of a parameter's field and presses Enter.
    void type(const QString& key, const QString& text);
    /// The error shown beside a parameter's field.
    [[nodiscard]] QString problem(const QString& key) const;

    /// Both leave the run paused at t = 0.
    void openPreset(const QString& name);
    void load(const Scenario& scenario);
    /// Pauses at time `t`, and waits for the frame.
    void stepTo(double t);
    void waitForFrame() const;
    static void waitUntil(const std::function<bool()>& condition);

    /// Queues answers to the next modal dialogs. A dialog with no answer is rejected, and its text kept.
    void expect(std::initializer_list<Answer> answers);
    /// Sets the answer for dialogs that have none in the queue.
    void answerOthers(Answer answer) { otherwise_ = std::move(answer); }
    static Answer chooseFile(const QString& path);
    static Answer click(QMessageBox::StandardButton button);
    /// Types into the dialog's named fields, or chooses in its named combo boxes, and accepts it.
    static Answer fillIn(const Fields& fields);
    /// The texts of the message boxes that have appeared.
    [[nodiscard]] const QStringList& messages() const { return messages_; }

private:
    void answerDialog();

    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;
    QTimer dialogWatch_;
    std::deque<Answer> answers_;
    Answer otherwise_ = [](QWidget& unexpected) { unexpected.close(); };
    QStringList messages_;
};

ChartView& chartIn(const WindowDriver& lab, const char* panel);
QString statusOf(const WindowDriver& lab);
/// Exports a panel's picture with these fields of the dialog, and returns the path of `file`.
QString exported(WindowDriver& lab, const QString& file, const Fields& fields,
                 const char* panel = "heightPanel");
void moveMouse(QWidget& widget, QPointF to, Qt::MouseButtons buttons);
/// In two steps, with a rest of so many milliseconds after each.
void dragWithMouse(QWidget& view, QPointF from, QPointF to, int rest = 30);
/// What a program prints.
QString outputOf(const QString& program, const QStringList& arguments);
QByteArray contentOf(const QString& path);
/// Splits delimited text into rows of cells.
QList<QStringList> cellsOf(const QString& text, QChar separator);

} // namespace bouncelab::testing
