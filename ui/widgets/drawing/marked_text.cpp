#include "ui/widgets/drawing/marked_text.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QTextCursor>

namespace bouncelab {
namespace {

QString withGreek(const QString& text) {
    // In the order of their code points, from α. The final sigma has no capital.
    static const QStringList names =
        QStringLiteral("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu "
                       "nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega")
            .split(u' ');
    static const QRegularExpression escape(QStringLiteral(R"(\\([A-Za-z]+|[_^{}\\]))"));
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        const QString word = match.captured(1);
        const qsizetype index = names.indexOf(word.front().toLower() + word.mid(1));
        const QChar letter(u'α' + static_cast<int>(index));
        result += text.mid(done, match.capturedStart() - done);
        result += !word.front().isLetter() ? word
                  : index < 0              ? match.captured()
                                           : QString(word.front().isUpper() ? letter.toUpper() : letter);
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

} // namespace

void setText(QTextDocument& document, QString text, bool isMarked) {
    if (!isMarked) {
        document.setPlainText(text);
        return;
    }
    static const QRegularExpression dot(QStringLiteral(R"(\\dot\{([^{}]+)\})"));
    static const QRegularExpression dots(QStringLiteral(R"(\\ddot\{([^{}]+)\})"));
    text.replace(dot, QStringLiteral("\\1\u0307")).replace(dots, QStringLiteral("\\1\u0308"));
    // After something: a group in braces, a number, or a letter that ends the word.
    static const QRegularExpression script(
        QStringLiteral(R"((?<=[^\s\\])([_^])(?:\{([^{}]*)\}|([-−+]?\d+|\\[A-Za-z]+|\p{L})(?![\p{L}\d])))"));
    document.clear();
    QTextCursor cursor(&document);
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : script.globalMatch(text)) {
        QTextCharFormat level;
        level.setVerticalAlignment(match.captured(1) == u"_" ? QTextCharFormat::AlignSubScript
                                                             : QTextCharFormat::AlignSuperScript);
        QString inner = withGreek(match.captured(2) + match.captured(3));
        cursor.insertText(withGreek(text.mid(done, match.capturedStart() - done)), {});
        cursor.insertText(inner.startsWith(u'-') ? inner.replace(0, 1, u'−') : inner, level);
        done = match.capturedEnd();
    }
    cursor.insertText(withGreek(text.mid(done)), {});
}

QString flattened(const QString& marked) {
    QTextDocument document;
    setText(document, marked, true);
    return document.toRawText();
}

void TextBlock::set(const QString& text, bool isMarked, const QFont& font, double width,
                    Qt::Alignment alignment) {
    if (text.isEmpty() && document_.isEmpty()) {
        return;
    }
    QTextOption option(alignment);
    option.setUseDesignMetrics(true); // so that the lines break alike at every resolution
    document_.setDefaultTextOption(option);
    document_.setDocumentMargin(0);
    document_.setDefaultFont(font);
    document_.setTextWidth(width);
    setText(document_, text, isMarked);
}

void TextBlock::paint(QPainter& painter, QPointF topLeft, QColor ink) const {
    if (document_.isEmpty()) {
        return;
    }
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, ink);
    painter.save();
    painter.translate(topLeft);
    document_.documentLayout()->draw(&painter, context);
    painter.restore();
}

} // namespace bouncelab
