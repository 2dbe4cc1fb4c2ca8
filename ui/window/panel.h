#pragma once

#include <QDockWidget>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace bouncelab {

/// A dock with a slim title bar that holds its own buttons.
class Panel : public QDockWidget {
    Q_OBJECT

public:
    /// `name` identifies it in the remembered layout.
    Panel(const QString& name, const QString& title, QWidget* parent);

    /// An action with a menu opens it.
    void addTitleButton(QAction* action);

signals:
    void closedByUser();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QToolButton* newButton(QAction* action);

    QHBoxLayout* titleRow_;
};

} // namespace bouncelab
