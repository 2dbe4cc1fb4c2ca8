#pragma once

#include <QMenu>

namespace bouncelab {

class Document;

/// Pins the present run, so that it stays on the charts beside later ones, and unpins runs again.
class PinMenu : public QMenu {
    Q_OBJECT

public:
    PinMenu(Document& document, QWidget* window);

    /// Pins the present run, or unpins it if it is pinned.
    [[nodiscard]] QAction* pinAction() const { return pin_; }

private:
    void togglePin();
    void unpin(std::size_t index);
    void refresh();

    Document& document_;
    QAction* pin_;
};

} // namespace bouncelab
