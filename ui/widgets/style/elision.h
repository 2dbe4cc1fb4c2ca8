#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

// Widgets that end a text with "…" where it does not fit, and then give all of it as their tooltip.
namespace bouncelab {

/// One line of plain text, which takes whatever width there is.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {});

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRect textArea() const;
};

/// While it has the focus, it scrolls like any other.
class ElidedLineEdit : public QLineEdit {
protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRect textArea() const;
};

/// Without a scroll bar, it marks a paragraph that goes on below its lowest line. It has no tooltip.
class ElidedTextEdit : public QPlainTextEdit {
protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace bouncelab
