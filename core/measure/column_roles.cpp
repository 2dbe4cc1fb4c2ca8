#include "core/measure/column_roles.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bouncelab {
namespace {

bool isDerived(const TableColumn& column) {
    return column.heading.unit.find("/s") != std::string::npos ||
           mentions(column, {"v", "vel", "velocity", "speed", "acc", "acceleration", "p", "error", "err",
                             "sigma", "uncertainty", "interval", "delta", "dt", "energy"}) ||
           column.heading.name.starts_with("a_");
}

/// Whether the values go up in steps of 1.
bool isCounter(const TableColumn& column) {
    return std::ranges::adjacent_find(column.values, [](double a, double b) { return b != a + 1; }) ==
           column.values.end();
}

} // namespace

bool mentions(const TableColumn& column, Words words) {
    const std::string& name = column.heading.name;
    const auto isLetter = [&](std::size_t at) {
        return at < name.size() &&
               ((name[at] >= 'a' && name[at] <= 'z') || static_cast<unsigned char>(name[at]) > 127);
    };
    return std::ranges::any_of(words, [&](std::string_view word) {
        for (std::size_t at = 0; (at = name.find(word, at)) != std::string::npos; ++at) {
            if (!isLetter(at - 1) && !isLetter(at + word.size())) {
                return true;
            }
        }
        return false;
    });
}

bool namesImpacts(const TableColumn& column) {
    return mentions(column, {"bounce", "bounces", "impact", "impacts", "event", "hit", "aufprall", "rebond"});
}

std::vector<double> numbersIn(const TableColumn& column) {
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

double wandering(const TableColumn& column) {
    double up = 0;
    double down = 0;
    double last = NAN;
    for (const double value : column.values) {
        if (!std::isnan(value)) {
            (value > last ? up : down) += std::isnan(last) ? 0 : std::abs(value - last);
            last = value;
        }
    }
    return std::min(up, down);
}

bool rises(const TableColumn& column) {
    const std::vector<double> values = numbersIn(column);
    return values.size() > 1 && std::ranges::is_sorted(values) && values.front() < values.back();
}

int timeRank(const TableColumn& column) {
    // A plotter's lower bound, "Min:0", is no time in minutes.
    const bool timed = isTimeUnit(column.heading.unit) && (column.heading.name != "min" || rises(column));
    if (isDerived(column) || isLengthUnit(column.heading.unit)) {
        return 0;
    }
    if (countsFrames(column)) {
        return 3;
    }
    if (mentions(column, {"t", "time", "times", "timestamp", "zeit", "temps", "tiempo", "tempo", "tijd",
                          "tid", "czas"})) {
        return 5;
    }
    return timed ? 4 : !rises(column) ? 0 : isCounter(column) ? 1 : 2;
}

int heightRank(const TableColumn& column) {
    if (isDerived(column) || isTimeUnit(column.heading.unit)) {
        return 0;
    }
    if (mentions(column, {"height", "heights", "h", "höhe", "hÖhe", "hoehe", "hauteur", "altura", "altezza",
                          "hoogte"})) {
        return 5;
    }
    if (mentions(column, {"y", "z", "ypos", "posy"})) {
        return column.heading.unit == "px" ? 3 : 4;
    }
    if (mentions(column, {"pixely", "position", "pos", "distance", "displacement"})) {
        return mentions(column, {"x"}) ? 1 : 2;
    }
    return wandering(column) > 0 || isLengthUnit(column.heading.unit) ? 1 : 0;
}

std::optional<int> bounceNumber(const TableColumn& column) {
    const std::string& name = column.heading.name;
    const std::size_t start = name.find_last_not_of("0123456789") + 1;
    int number = 0;
    if (!namesImpacts(column) || isLengthUnit(column.heading.unit) || name.size() - start > 3 ||
        std::from_chars(name.data() + start, name.data() + name.size(), number).ec != std::errc{}) {
        return std::nullopt;
    }
    return number;
}

bool countsFrames(const TableColumn& column) {
    return column.heading.unit == "frames" ||
           (!isTimeUnit(column.heading.unit) && mentions(column, {"frame", "frames", "bild", "image"}));
}

} // namespace bouncelab
