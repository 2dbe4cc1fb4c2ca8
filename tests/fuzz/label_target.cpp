#include "tests/fuzz/targets.h"

#include "ui/widgets/drawing/marked_text.h"

#include <QRegularExpression>

namespace bouncelab::fuzz {
namespace {

/// Nothing is refused, so a label counts as accepted if it has a mark.
bool hasMarks(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes).left(1000);
    const QString flat = flattened(text);
    static const QRegularExpression noDigit(QStringLiteral("[^0-9]"));
    require(flat.size() <= text.size(), "marks only shorten a label");
    require(QString(flat).remove(noDigit) == QString(text).remove(noDigit), "a label keeps its digits");
    static const QRegularExpression special(QStringLiteral(R"([\\_^\r\n\x{2029}\x{fdd0}\x{fdd1}])"));
    require(text.contains(special) || flat == text, "a label without marks stays as it is");
    return flat != text;
}

std::vector<std::string> labelSeeds() {
    return {R"(\omega_0 in s^{-1})", R"(\dot{x} and \ddot{\theta})", "x_{max} of run_one",
            R"(<b>a\_b</b> 10^-3)", "h_2"};
}

} // namespace

Target labelTarget() {
    return {"label", hasMarks, labelSeeds};
}

} // namespace bouncelab::fuzz
