#pragma once

#include <QDockWidget>

class QHBoxLayout;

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

signals:
    void closedByUser();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QHBoxLayout* titleRow_;
    int usefulHeight_ = 190;
};

} // namespace bouncelab
