#include "core/import/class_fits.h"

#include "core/base/task.h"
#include "core/base/translation.h"
#include "core/film/tracking.h"
#include "core/import/data_files.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t mostKeptBytes = 100'000; // of a table's text

void noteFailure(ClassRow& row, const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        row.failure = std::make_exception_ptr(std::runtime_error(Core::tr("there is not enough memory")));
        row.cause = Core::tr("there is not enough memory");
    } catch (const std::exception& error) {
        checkpoint(); // Ctrl-C is no fault of this file
        row.failure = std::current_exception();
        row.cause = error.what();
        row.canBeSettled = dynamic_cast<const OpenQuestion*>(&error) != nullptr ||
                           dynamic_cast<const BallNotFound*>(&error) != nullptr;
        if (const std::string start = row.file.path + ": "; row.cause.starts_with(start)) {
            row.cause.erase(0, start.size());
        }
    }
}

FittedData fitInto(ClassRow& row, const std::shared_ptr<const Measurement>& measurement) {
    FittedData data{measurement, row.options, fitReadings(measurement->readings, row.options)};
    row.model = data.fit.model;
    row.estimates = data.fit.estimates;
    row.remarks = data.fit.remarks;
    row.counts = true;
    return data;
}

FittedData importInto(ClassRow& row) {
    if (const QString path = QString::fromStdString(row.file.path);
        path.contains(QChar::ReplacementCharacter) && !QFileInfo::exists(path)) {
        throw InputError(Core::tr("its name is not valid UTF-8; rename it"));
    }
    const auto measurement = importData(row.file.path, row.reading);
    const bool worthKeeping =
        measurement->text.size() <= mostKeptBytes || measurement->readings.source.kind != Source::Kind::Table;
    row.kept = worthKeeping ? measurement : nullptr;
    return fitInto(row, measurement);
}

FittedData importAsShown(ClassRow& row) {
    try {
        return importInto(row);
    } catch (const OpenQuestion& question) {
        if (question.option() != keys::reading::model || question.answer() == nullptr ||
            std::string_view(question.answer()).find('|') != std::string_view::npos) {
            throw;
        }
        row.reading.set(keys::reading::model, std::string(question.answer()));
        return importInto(row);
    }
}

/// As the same numbers give them in any unit and by any clock.
bool haveSameValues(const std::vector<Estimate>& some, const std::vector<Estimate>& others) {
    return std::ranges::equal(some, others, [](const Estimate& a, const Estimate& b) {
        const double slack = 1e-5 * a.error.value_or(0);
        return a.key == b.key && std::abs(a.error.value_or(0) - b.error.value_or(0)) <= slack &&
               (std::abs(a.value - b.value) <= slack || a.key == "time_offset");
    });
}

} // namespace

void asPartOfTask(std::size_t part, std::size_t parts, const std::function<void()>& work) {
    Task* whole = Task::current();
    double share = 0;
    const auto tell = [&] { checkpoint((static_cast<double>(part) + share) / static_cast<double>(parts)); };
    tell();
    Task own([&] {
        share = std::clamp(own.progress().value_or(0), share, 1.0);
        const Task::Scope outer(whole);
        tell();
    });
    const std::stop_callback passOn(whole != nullptr ? whole->stopToken() : std::stop_token(),
                                    [&] { own.cancel(); });
    const Task::Scope scope(&own);
    work();
}

bool ClassRow::hasWarnings() const {
    return std::ranges::any_of(remarks, &Remark::warning);
}

std::vector<ClassRow> fitClass(const std::vector<ClassFile>& files, const ClassRequest& request) {
    std::vector<ClassRow> rows;
    for (const ClassFile& file : files) {
        ClassRow row{.file = file, .reading = request.reading, .options = request.options};
        std::optional<FittedData> data;
        asPartOfTask(rows.size(), files.size(), [&] {
            noteFailure(row, [&] { data = request.takesShownModel ? importAsShown(row) : importInto(row); });
        });
        // Partners hand in one measurement twice, which would make the mean look surer than it is.
        const auto original = std::ranges::find_if(
            rows, [&](const ClassRow& earlier) { return haveSameValues(earlier.estimates, row.estimates); });
        // But a few heights in whole centimetres may well be the same by chance.
        if (data && original != rows.end() && (!isKeptByHand(row.model) || data->fit.points.size() >= 8)) {
            row.copyOf = original->file.name;
            row.counts = false;
        }
        if (request.done) {
            request.done(row, data ? &*data : nullptr);
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

ClassRow rowFor(const ClassFile& file, const std::shared_ptr<const Measurement>& measurement,
                const Parameters& options) {
    ClassRow row{.file = file, .reading = measurement->options, .options = options, .kept = measurement};
    noteFailure(row, [&] { fitInto(row, measurement); });
    return row;
}

FittedData fitAgain(const ClassRow& row) {
    ClassRow again = row;
    FittedData data = row.kept ? fitInto(again, row.kept) : importInto(again);
    if (!haveSameValues(again.estimates, row.estimates)) {
        throw InputError(Core::tr("{} has changed since the class was fitted", row.file.name));
    }
    return data;
}

} // namespace bouncelab
