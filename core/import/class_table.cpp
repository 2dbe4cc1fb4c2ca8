#include "core/import/class_table.h"

#include <fmt/ranges.h>

#include <cmath>

namespace bouncelab {
namespace {

struct ClassWords {
    std::vector<std::string> headings;
    std::string mean;
    std::string spread;
    std::string count;
};

std::string warningsOf(const ClassRow& row) {
    std::vector<std::string> warnings;
    for (const Remark& remark : row.remarks) {
        if (remark.warning) {
            warnings.push_back(remark.text);
        }
    }
    if (hasFalseScale(row)) {
        warnings.push_back(Core::tr("Its gravity and height do not count"));
    }
    if (!row.copyOf.empty()) {
        warnings.push_back(Core::tr("The same data as {}", row.copyOf));
    }
    return fmt::format("{}", fmt::join(warnings, ". "));
}

std::string classText(CsvText text, const std::vector<ClassRow>& rows, const std::vector<ClassMean>& means,
                      const ClassWords& words) {
    for (const std::string& heading : words.headings) {
        text.text(heading);
    }
    text.endRow();
    for (const ClassRow& row : rows) {
        text.text(row.file.name);
        text.text(row.model);
        for (const ClassMean& mean : means) {
            const Estimate* result = resultIn(row, mean.quantity);
            text.number(result != nullptr ? result->value : NAN);
            text.number(result != nullptr ? result->error.value_or(NAN) : NAN);
        }
        text.number(row.counts ? 1 : 0);
        text.text(warningsOf(row));
        text.text(row.cause);
        text.endRow();
    }
    const auto addLine = [&](const std::string& name, const auto& cellsOf) {
        text.text(name);
        text.text({});
        for (const ClassMean& mean : means) {
            const std::pair<double, double> cells = cellsOf(mean);
            text.number(cells.first);
            text.number(cells.second);
        }
        for (std::size_t column = 2 + 2 * means.size(); column < words.headings.size(); ++column) {
            text.text({});
        }
        text.endRow();
    };
    constexpr double none = NAN;
    addLine(words.mean, [&](const ClassMean& of) {
        return of.mean ? std::pair(of.mean->value, *of.mean->error) : std::pair(none, none);
    });
    addLine(words.spread, [&](const ClassMean& of) { return std::pair(of.mean ? of.spread : none, none); });
    addLine(words.count, [&](const ClassMean& of) { return std::pair(static_cast<double>(of.count), none); });
    return text.content();
}

} // namespace

std::string classCsv(const std::vector<ClassRow>& rows) {
    const std::vector<ClassMean> means = classMeans(rows);
    // listClass() knows this table by its headings.
    ClassWords words{{"file", "model"}, "mean", "standard_deviation", "count"};
    for (const ClassMean& mean : means) {
        words.headings.emplace_back(mean.quantity.key);
        words.headings.push_back(fmt::format("{}_error", mean.quantity.key));
    }
    words.headings.insert(words.headings.end(), {"counted", "warnings", "failure"});
    return classText(CsvText(), rows, means, words);
}

std::string classCells(const std::vector<ClassRow>& rows, char decimalMark) {
    const std::vector<ClassMean> means = classMeans(rows);
    ClassWords words{{Core::tr("File"), Core::tr("Model")},
                     Core::tr("Mean"),
                     Core::tr("Standard deviation"),
                     Core::tr("Count")};
    for (const ClassMean& mean : means) {
        const ClassQuantity& quantity = mean.quantity;
        words.headings.push_back(quantity.label.translated() +
                                 (quantity.unit.empty() ? "" : fmt::format(" ({})", quantity.unit)));
        words.headings.push_back(Core::tr("Standard error"));
    }
    words.headings.insert(words.headings.end(),
                          {Core::tr("Counted"), Core::tr("Warnings"), Core::tr("Failure")});
    return classText(CsvText('\t', decimalMark), rows, means, words);
}

} // namespace bouncelab
