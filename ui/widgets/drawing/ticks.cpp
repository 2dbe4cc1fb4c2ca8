#include "ui/widgets/drawing/ticks.h"

#include "core/base/numbers.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bouncelab {
namespace {

std::vector<Tick> multiples(Interval range, double step) {
    std::vector<Tick> ticks;
    // The slack keeps a tick that lies on an end of the range but for rounding.
    const double first = std::ceil(range.low / step - 1e-9);
    const double last = std::floor(range.high / step + 1e-9);
    for (int i = 0; i <= last - first && i < 100; ++i) {
        ticks.push_back({(first + i) * step, {}});
    }
    return ticks;
}

double tickStep(Interval range, double most) {
    const double step = roundStep(range.length() / std::max(most, 2.5));
    // One tick gives no scale. The step is under the length, so the next smaller one gives two.
    return multiples(range, step).size() < 2 ? roundStep(step / 2.5) : step;
}

QString powerOfTen(int exponent) {
    if (exponent == 0) {
        return QStringLiteral("1");
    }
    QString label = QStringLiteral("10");
    for (const QChar c : QString::number(exponent)) {
        label += c == u'-' ? QChar(u'⁻') : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[c.digitValue()];
    }
    return label;
}

QString withExponent(double value, int digits) {
    static const QRegularExpression padding(QStringLiteral(R"(\.?0*(?=e)|(?<=e)\+0?|(?<=e-)0)"));
    return withTrueMinus(QString::number(value, 'e', digits - 1).remove(padding));
}

} // namespace

double roundStep(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (decade * factor >= least * (1 - 1e-9)) {
            return decade * factor;
        }
    }
    return decade * 10;
}

std::vector<Tick> roundTicks(Interval range, double most) {
    if (!std::isnormal(range.length()) || range.length() < 0) {
        return {};
    }
    const double step = tickStep(range, most);
    const double largest = std::max(std::abs(range.low), std::abs(range.high));
    const int digits = std::clamp(static_cast<int>(std::log10(largest / step)) + 2, 3, 17);
    std::vector<Tick> ticks = multiples(range, step);
    for (Tick& tick : ticks) {
        tick.label = displayNumber(tick.value, digits);
    }
    if (std::ranges::any_of(ticks, [](const Tick& tick) { return tick.label.contains(u'e'); })) {
        for (Tick& tick : ticks) {
            tick.label = tick.value == 0 ? tick.label : withExponent(tick.value, digits);
        }
    }
    return ticks;
}

std::vector<Tick> decadeTicks(Interval range, double most) {
    // Even steps would all crowd at the top.
    if (range.length() > 0.8 && range.length() < 2 && std::abs(range.low) < 300) {
        const bool isRoomy = most >= 3 * range.length();
        std::vector<Tick> ticks;
        for (int decade = qFloor(range.low); decade <= range.high; ++decade) {
            for (const double factor : isRoomy ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0, 3.0}) {
                if (const double place = decade + std::log10(factor); range.contains(place)) {
                    ticks.push_back({place, displayNumber(std::pow(10.0, place))});
                }
            }
        }
        if (ticks.size() >= 2) {
            return ticks;
        }
    }
    if (range.length() < 2) {
        std::vector<Tick> ticks =
            roundTicks({std::pow(10.0, range.low), std::pow(10.0, range.high)}, most / 2);
        for (Tick& tick : ticks) {
            tick.value = std::log10(tick.value);
        }
        return ticks;
    }
    std::vector<Tick> ticks = multiples(range, std::max(1.0, tickStep(range, most)));
    for (Tick& tick : ticks) {
        tick.label = powerOfTen(qRound(std::clamp(tick.value, -1e9, 1e9)));
    }
    return ticks;
}

std::vector<Tick> angleTicks(Interval range, double most) {
    constexpr int twelfths = 12;
    const double unit = std::numbers::pi / twelfths;
    const double least = range.length() / unit / std::max(most, 2.5);
    const std::array shares{1, 2, 3, 6, twelfths};
    const auto* share = std::ranges::lower_bound(shares, least);
    const double step = share != shares.end() ? *share : twelfths * roundStep(least / twelfths);
    std::vector<Tick> ticks =
        std::max(-range.low, range.high) < 1e6 ? multiples(range, step * unit) : std::vector<Tick>();
    for (Tick& tick : ticks) {
        const int count = qRound(tick.value / unit);
        const int common = std::gcd(count, twelfths);
        const int above = count / common;
        tick.label =
            above == 0
                ? QStringLiteral("0")
                : (std::abs(above) == 1 ? QString(above < 0 ? 1 : 0, u'−') : displayNumber(above, 9)) + u'π';
        if (common < twelfths) {
            tick.label += QStringLiteral("/%1").arg(twelfths / common);
        }
    }
    return ticks.size() >= 2 ? ticks : roundTicks(range, most);
}

QString withTrueMinus(QString numbers) {
    return numbers.replace(u'-', u'−');
}

QString groupedDigits(std::uint64_t count) {
    return QString::fromStdString(groupedText(count));
}

QString displayNumber(double value, int digits) {
    return withTrueMinus(QString::fromStdString(roundedText(value, digits)));
}

QString displayPowerOfTen(double exponent) {
    if (std::abs(exponent) < 300) {
        return displayNumber(std::pow(10.0, exponent), 3);
    }
    const double whole = std::floor(exponent);
    return displayNumber(std::pow(10.0, exponent - whole), 3) + u'e' + displayNumber(whole, 15);
}

QString displayLength(double metres) {
    constexpr std::array<QStringView, 7> units{u"fm", u"pm", u"nm", u"µm", u"mm", u"m", u"km"};
    const double thousands = std::floor(std::log10(std::abs(metres)) / 3 + 1e-9);
    if (!(thousands >= -5 && thousands <= 1) || (thousands == -1 && std::abs(metres) >= 0.1)) {
        return displayNumber(metres) + QStringLiteral(" m");
    }
    return displayNumber(metres / std::pow(1000.0, thousands)) + u' ' +
           units[static_cast<std::size_t>(thousands + 5)].toString();
}

QString withUnit(const QString& label, const QString& unit) {
    return unit.isEmpty() ? label : QStringLiteral("%1 (%2)").arg(label, unit);
}

} // namespace bouncelab
