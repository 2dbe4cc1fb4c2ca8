#pragma once

#include <QDockWidget>

class QHBoxLayout;
class QLabel;
class QMainWindow;

namespace bouncelab {

/// A dock with a slim title bar that holds its own buttons.
class Panel : public QDockWidget {
    Q_OBJECT

public:
    /// `name` identifies it in the remembered layout.
    Panel(const QString& name, const QString& title, QWidget* parent);

    /// For a title with a user's words, in which a tab, its tooltip and a menu would find markup.
    void setHeading(const QString& text);
    /// An action with a menu opens it.
    void addTitleButton(QAction* action);

    /// Shows a hidden panel: in a row of its own if its side of the window has room, or else as a tab.
    void open();
    /// The least height at which its content is of use.
    void setUsefulHeight(int pixels) { usefulHeight_ = pixels; }

    /// What a scenario file calls it.
    [[nodiscard]] std::string savedName() const;
    /// Takes its place for the user's habit, which is not saved with a scenario.
    void keepOutOfScenario() { hasSavedPlace_ = false; }
    [[nodiscard]] bool hasSavedPlace() const { return hasSavedPlace_; }
    /// A window's panels, in Qt's order: the one that was raised last comes last.
    static QList<Panel*> allIn(const QMainWindow& window);

signals:
    void closedByUser();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QHBoxLayout* titleRow_;
    QLabel* heading_;
    int usefulHeight_ = 190;
    bool hasSavedPlace_ = true;
};

} // namespace bouncelab
