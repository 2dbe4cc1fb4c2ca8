#include "core/measure/hand_columns.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/column_roles.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

bool isStatistic(const TableColumn& column) {
    const std::string& unit = column.heading.unit;
    const bool otherUnit = unit == "%" || unit == "j" || unit == "g" || unit == "kg" ||
                           unit.find_first_of("/^") != std::string::npos || unit.ends_with("²");
    const bool marked = std::ranges::any_of(Words{"√", "²", "^", "/"}, [&](std::string_view mark) {
        return column.heading.name.find(mark) != std::string::npos;
    });
    return otherUnit || marked || column.heading.name.starts_with("±") ||
           mentions(column,
                    {"e",         "cor",    "restitution", "coefficient", "ratio",      "efficiency",
                     "error",     "err",    "uncertainty", "sd",          "std",        "stdev",
                     "deviation", "sigma",  "range",       "spread",      "difference", "loss",
                     "lost",      "log",    "ln",          "sqrt",        "squared",    "predicted",
                     "expected",  "theory", "theoretical", "fehler",      "abweichung", "incertitude"});
}

bool namesACondition(const TableColumn& column) {
    return mentions(column, {"ball", "surface", "material", "type", "floor", "temperature", "pressure",
                             "balls", "object", "ballart", "oberfläche", "pelota", "superficie", "sol",
                             "balle", "untergrund", "boden", "temperatur"});
}

bool hasDigit(const TableColumn& column) {
    return std::ranges::any_of(column.heading.name, isDigit);
}

/// The header's letters, less those of "1st" and the like.
std::string stemOf(const TableColumn& column) {
    std::string stem;
    bool inNumber = false;
    for (const char c : column.heading.name) {
        inNumber = isDigit(c) || (inNumber && c != ' ');
        stem.append(inNumber || c == ' ' ? 0 : 1, c);
    }
    return stem;
}

/// Whether some columns lie above others by more than the scatter within the rows explains.
bool differInLevel(const Table& table, const Indices& columns) {
    const auto count = static_cast<double>(columns.size());
    std::vector<double> sums(columns.size()); // of each value's logarithm less its row's mean
    double squares = 0;
    double rows = 0;
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
        const auto logOf = [&](std::size_t i) { return std::log(table.columns[columns[i]].values[row]); };
        double mean = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            mean += logOf(i) / count;
        }
        for (std::size_t i = 0; i < columns.size() && std::isfinite(mean); ++i) {
            sums[i] += logOf(i) - mean;
            squares += std::pow(logOf(i) - mean, 2);
        }
        rows += std::isfinite(mean) ? 1 : 0;
    }
    double between = 0;
    for (const double sum : sums) {
        between += sum * sum / rows;
    }
    const auto [low, high] = std::ranges::minmax(sums);
    const double ratio = between * (rows - 1) / std::max(squares - between, 1e-30);
    const double chance = rows > 1 ? chanceOfRatio(ratio, count - 1, (count - 1) * (rows - 1)) : 0;
    const double gap = (high - low) / rows;
    return (gap > 0.25 && chance < 0.05) || (gap > 0.04 && rows > 1 && chance < rareChance);
}

} // namespace

bool isHeight(const TableColumn& column) {
    return heightRank(column) > 1 || isLengthUnit(column.heading.unit) ||
           (!isTimeUnit(column.heading.unit) && column.heading.name.ends_with("höhe"));
}

bool isRebound(const TableColumn& column) {
    return timeRank(column) < 3 &&
           (mentions(column, {"rebound", "rebounds", "sprunghöhe", "rückprallhöhe", "steighöhe", "rebote"}) ||
            (isHeight(column) && (namesImpacts(column) || mentions(column, {"final", "return"}))));
}

bool isDrop(const TableColumn& column) {
    const std::string& name = column.heading.name;
    const bool named = mentions(column, {"drop", "dropped", "release", "initial", "start", "starting", "fall",
                                         "fallhöhe", "starthöhe", "anfangshöhe", "ausgangshöhe", "chute",
                                         "initiale", "lâcher", "inicial", "caída"}) ||
                       name == "h0" || name == "h_0" || name == "h₀" || name == "height 0";
    const bool bare = name == "drop" && timeRank(column) != 1; // and not the drop's number
    return timeRank(column) < 3 && named && (isHeight(column) || bare) && !mentions(column, {"rebound"});
}

bool isPeak(const TableColumn& column) {
    return timeRank(column) < 3 && mentions(column, {"peak", "peaks", "apex", "max", "maximum", "rebound"});
}

bool isDuration(const TableColumn& column) {
    return !isHeight(column) &&
           mentions(column, {"between", "flight", "interval", "intervals", "air", "airtime", "hang",
                             "duration", "gap", "dt", "Δt", "δt", "zwischen", "flugzeit", "fallzeit", "entre",
                             "fall", "falling"});
}

bool isClock(const TableColumn& column) {
    return timeRank(column) >= 3 && !isDuration(column);
}

bool isTime(const TableColumn& column) {
    return isDuration(column) ||
           (!column.timeOfDay && (timeRank(column) >= 4 || column.heading.unit == "frames"));
}

bool countsBounces(const TableColumn& column) {
    const std::string& name = column.heading.name;
    const bool numbers = name == "n" || mentions(column, {"sprung", "rebote", "peak no", "peak number"}) ||
                         (mentions(column, {"rebound"}) && mentions(column, {"number", "no", "#"}));
    return (namesImpacts(column) || numbers) && !isHeight(column) && !isTime(column) &&
           timeRank(column) < 3 && !bounceNumber(column);
}

bool namesAMean(const TableColumn& column) {
    return mentions(column, {"mean", "average", "avg", "ave", "av", "median", "mittel", "mittelwert",
                             "durchschnitt", "moyenne", "media", "promedio", "gemiddelde"});
}

bool isTrial(const TableColumn& column) {
    return column.heading.name.empty() || namesAMean(column) ||
           (hasDigit(column) &&
            (stemOf(column).size() < 2 || namesImpacts(column) ||
             mentions(column, {"trial", "try", "run", "attempt", "repeat", "test", "reading", "versuch",
                               "messung", "essai", "intento", "prova", "poging"})));
}

Indices columnsThat(const Table& table, const ColumnTest& suits) {
    Indices found;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (const TableColumn& column = table.columns[i];
            column.numbers > 0 && !isStatistic(column) && suits(column)) {
            found.push_back(i);
        }
    }
    return found;
}

double stepOf(const std::vector<double>& values) {
    double largest = 1e-30;
    for (const double value : values) {
        largest = std::fmax(largest, std::abs(value));
    }
    double step = std::pow(10, std::floor(std::log10(largest / 20)));
    const auto falls = [&](double value) { return std::abs(std::remainder(value, step)) > 1e-6 * step; };
    for (int finer = 0; finer < 10 && std::ranges::any_of(values, falls); ++finer) {
        step /= finer % 2 == 0 ? 2 : 5;
    }
    return step;
}

Indices withoutMeans(const Table& table, Indices columns, const std::function<double(std::size_t)>& sizes,
                     std::vector<Remark>& remarks) {
    const auto leaveOut = [&](std::size_t column) {
        remarks.push_back(
            {Core::tr("The column {} only sums up the others, and was left out", table.nameOf(column))});
        return true;
    };
    const auto isMean = [&](std::size_t column) { return namesAMean(table.columns[column]); };
    if (!std::ranges::all_of(columns, isMean)) {
        std::erase_if(columns, [&](std::size_t column) { return isMean(column) && leaveOut(column); });
    }
    // Under a header that we do not know, a mean still stands last and has no number.
    const TableColumn& last = table.columns[columns.back()];
    bool matches = columns.size() > 1 && !hasDigit(last);
    const double allowed = 0.501 * stepOf(last.values);
    for (std::size_t row = 0; row < table.lines.size() && matches; ++row) {
        double sum = 0;
        double count = 0;
        for (const std::size_t column : std::span(columns).first(columns.size() - 1)) {
            const double value = table.columns[column].values[row] * sizes(column);
            sum += std::isnan(value) ? 0 : value;
            count += std::isnan(value) ? 0 : 1;
        }
        matches = !(std::abs(sum / count / sizes(columns.back()) - last.values[row]) > allowed);
    }
    if (matches && leaveOut(columns.back())) {
        columns.pop_back();
    }
    return columns;
}

void requireRepeats(const Table& table, const Indices& columns, KeyName option) {
    if (columns.size() < 2) {
        return;
    }
    const TableColumn& first = table.columns[columns.front()];
    const bool alike = std::ranges::all_of(columns, [&](std::size_t i) {
        const TableColumn& column = table.columns[i];
        return column.label.empty() || stemOf(column) == stemOf(first);
    });
    // Each block of a table with blocks side by side has a setting of its own.
    const bool parted =
        std::ranges::any_of(columnsThat(table, [](auto& c) { return isDrop(c) || countsBounces(c); }),
                            [&](std::size_t i) { return columns.front() < i && i < columns.back(); });
    if (!alike || parted) {
        throw OpenQuestion(
            Core::tr("the columns {} could be repeats or different experiments; choose one, or "
                     "head them Trial 1, Trial 2 and so on",
                     listed(table, columns)),
            option);
    }
    if (differInLevel(table, columns)) {
        throw OpenQuestion(Core::tr("the columns {} differ too steadily to be repeats of one measurement",
                                    listed(table, columns)),
                           option);
    }
}

void requireOneExperiment(const Table& table, std::vector<Remark>& remarks) {
    const auto doubt = [&](const std::string& cause) {
        remarks.push_back(
            {Core::tr("{}, but all rows were fitted as one experiment. If ball or floor differ, give "
                      "each a table of its own",
                      cause),
             {},
             true});
    };
    if (table.secondTitle > 0) {
        doubt(Core::tr("Line {} may start another table", table.secondTitle));
    }
    for (const TableColumn& column : table.columns) {
        const bool varies = column.wordsVary || wandering(column) > 0 || rises(column) ||
                            column.values.front() > column.values.back();
        if (namesACondition(column) && varies && !isHeight(column) && !isTime(column) && !hasDigit(column) &&
            !isRebound(column) && !countsBounces(column)) {
            throw InputError(Core::tr("the rows differ in {}, so they have no one restitution; give each "
                                      "experiment a table or a sheet of its own",
                                      quote(column.label)));
        }
        if (column.wordsVary && column.numbers == 0 && !isTrial(column) &&
            !mentions(column, {"trial", "note", "notes", "comment", "comments", "remark", "remarks"})) {
            doubt(Core::tr("The rows differ in {}", quote(column.label)));
        }
    }
}

} // namespace bouncelab
