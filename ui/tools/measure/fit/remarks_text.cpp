#include "ui/tools/measure/fit/remarks_text.h"

#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace bouncelab {
namespace {

QString asWarning(const QString& sentence) {
    return QCoreApplication::translate("Remarks", "Warning: %1").arg(sentence);
}

} // namespace

QString remarksText(const std::vector<Remark>& remarks, bool besideFields) {
    const Parameters reading(readingOptions());
    QStringList lines;
    for (const Remark& remark : remarks) {
        QString line = asSentence(remark.text);
        if (remark.warning) {
            line = asWarning(line);
            const ParameterSpec* option = reading.find(remark.option);
            if (!besideFields && (remark.option == keys::reading::slowMotion ||
                                  remark.option == keys::reading::pixelsPerMetre)) {
                line = QCoreApplication::translate("Remarks", "%1 See “%2” under “Scale”.")
                           .arg(line, translated(option->label));
            } else if (option != nullptr) {
                line = (besideFields ? QCoreApplication::translate("Remarks", "%1 See “%2”.")
                                     : QCoreApplication::translate("Remarks",
                                                                   "%1 See “%2” under “Columns and Units”."))
                           .arg(line, translated(option->label));
            }
        }
        lines << line;
    }
    return lines.join(u'\n');
}

void showRemarks(QPlainTextEdit& box, const QString& text) {
    box.setPlainText(text);
    QColor amber = theme::orange;
    amber.setAlpha(70); // so that it suits light and dark alike
    QList<QTextEdit::ExtraSelection> warnings;
    for (QTextBlock line = box.document()->begin(); line.isValid(); line = line.next()) {
        if (line.text().startsWith(asWarning(QStringLiteral("")))) {
            QTextEdit::ExtraSelection& warning = warnings.emplace_back();
            warning.cursor = QTextCursor(line);
            warning.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            warning.format.setBackground(amber);
        }
    }
    box.setExtraSelections(warnings);
}

QString asSentence(const std::string& message) {
    const QString text = QString::fromStdString(message);
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith(u'.') ? QString() : QStringLiteral("."));
}

} // namespace bouncelab
