#include "ui/widgets/style/elision.h"

#include <QHelpEvent>
#include <QScrollBar>
#include <QStyleOptionFrame>
#include <QStylePainter>
#include <QTextBlock>
#include <QTextLayout>
#include <QToolTip>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr qsizetype mostCharacters = 1000; // more fit on no screen, and take long to measure

QString fitted(const QWidget& widget, const QString& text, const QRect& area) {
    return widget.fontMetrics().elidedText(text.left(mostCharacters), Qt::ElideRight, area.width());
}

bool showWhole(QWidget& widget, const QEvent& event, const QString& text, const QRect& area) {
    if (!widget.toolTip().isEmpty() || fitted(widget, text, area) == text) {
        return false;
    }
    const QString shown = text.size() > mostCharacters ? text.left(mostCharacters) + u'…' : text;
    QToolTip::showText(static_cast<const QHelpEvent&>(event).globalPos(),
                       QStringLiteral("<p>%1</p>").arg(shown.toHtmlEscaped()), &widget);
    return true;
}

} // namespace

ElidedLabel::ElidedLabel(const QString& text) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

QRect ElidedLabel::textArea() const {
    return contentsRect().adjusted(std::max(indent(), 0), 0, 0, 0);
}

bool ElidedLabel::event(QEvent* event) {
    return (event->type() == QEvent::ToolTip && showWhole(*this, *event, text(), textArea())) ||
           QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter(this).drawItemText(textArea(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                                     palette(), isEnabled(), fitted(*this, text(), textArea()),
                                     foregroundRole());
}

QRect ElidedLineEdit::textArea() const {
    constexpr int margin = 2; // QLineEdit's own
    QStyleOptionFrame option;
    initStyleOption(&option);
    return style()
        ->subElementRect(QStyle::SE_LineEditContents, &option, this)
        .adjusted(margin, 0, -margin, 0);
}

bool ElidedLineEdit::event(QEvent* event) {
    return (event->type() == QEvent::ToolTip && showWhole(*this, *event, text(), textArea())) ||
           QLineEdit::event(event);
}

void ElidedLineEdit::paintEvent(QPaintEvent* event) {
    const QString shown = fitted(*this, text(), textArea());
    if (hasFocus() || shown == text()) {
        QLineEdit::paintEvent(event);
        return;
    }
    QStyleOptionFrame option;
    initStyleOption(&option);
    QStylePainter painter(this);
    painter.drawPrimitive(QStyle::PE_PanelLineEdit, option);
    painter.drawItemText(textArea(), Qt::AlignVCenter | Qt::TextSingleLine, palette(), isEnabled(), shown,
                         QPalette::Text);
}

void ElidedTextEdit::paintEvent(QPaintEvent* event) {
    const QTextCursor lowest = cursorForPosition({0, viewport()->height() - fontMetrics().height() / 2});
    const QTextBlock block = lowest.block();
    const QTextLine line = block.layout()->lineForTextPosition(lowest.positionInBlock());
    if (verticalScrollBar()->isVisible() || !line.isValid() ||
        line.lineNumber() + 1 == block.layout()->lineCount()) {
        QPlainTextEdit::paintEvent(event);
        return;
    }
    const QRect area =
        line.rect().translated(blockBoundingGeometry(block).topLeft() + contentOffset()).toRect();
    QPaintEvent above(event->rect() & QRect(0, 0, viewport()->width(), area.top()));
    QPlainTextEdit::paintEvent(&above);
    QPainter painter(viewport());
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(area, Qt::TextSingleLine, fitted(*this, block.text().mid(line.textStart()), area));
}

} // namespace bouncelab
