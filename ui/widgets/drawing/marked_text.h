#pragma once

#include <QFont>
#include <QTextDocument>

class QPainter;

// Text that a user has typed for a figure. \omega is a Greek letter, x_0 and x_{max} have a subscript, and
// s^2 and s^{-1} a superscript; \dot{x} has a dot. All else stays as it is, a name such as run_one too, and
// \_ is an underscore.

namespace bouncelab {

/// Replaces the document's content. Without `isMarked`, all of the text stays as it is.
void setText(QTextDocument& document, QString text, bool isMarked);
/// With its Greek letters, but on one level.
QString flattened(const QString& marked);

/// A paragraph, wrapped to a width.
class TextBlock {
public:
    void set(const QString& text, bool isMarked, const QFont& font, double width, Qt::Alignment alignment);
    /// 0 if it is empty.
    [[nodiscard]] double height() const { return document_.isEmpty() ? 0 : document_.size().height(); }
    void paint(QPainter& painter, QPointF topLeft, QColor ink) const;

private:
    QTextDocument document_;
};

} // namespace bouncelab
