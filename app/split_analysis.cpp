#include "app/split_analysis.h"

#include "core/base/errors.h"
#include "core/scenario/view_keys.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDir>
#include <QRegularExpression>
#include <fmt/ranges.h>

#include <map>

namespace bouncelab {
namespace {

// A file is this line, a QDataStream of the question, the part and its numbers, and the SHA-256 of all that.
constexpr std::string_view partHeading = "Bounce Lab part\n";
constexpr qsizetype sealLength = 32;
constexpr std::size_t mostPartBytes = 256U << 20U;

QByteArray sealOf(QByteArrayView bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

/// All that the result depends on.
Json questionOf(const Analysis& analysis) {
    const Scenario& scenario = analysis.scenario();
    const Instrument& instrument = analysis.instrument();
    Json question{{"program_version", BOUNCELAB_VERSION},
                  {"analysis", instrument.name},
                  {"system", scenario.model->info.name}};
    question.update(toJson(scenario.parameters));
    question.update(toJson(scenario.analysis, instrument.name));
    if (instrument.zoomSetsRegion) {
        question["zoom"] = scenario.view.numbers(zoomKey(instrument.name));
    }
    return question;
}

Divisible& workOf(Analysis& analysis) {
    auto* work = dynamic_cast<Divisible*>(&analysis);
    const auto obstacle = work != nullptr ? work->obstacleToSplitting() : "Only maps and sweeps can.";
    if (work == nullptr || obstacle) {
        throw InputError(fmt::format("this analysis cannot be computed in parts. {}", obstacle.value()));
    }
    return *work;
}

Part partNamed(const QString& text) {
    static const QRegularExpression form(QStringLiteral(R"(^\s*(\d{1,9})\s*/\s*(\d{1,9})\s*$)"));
    const QRegularExpressionMatch match = form.match(text);
    const Part part{match.captured(1).toUInt(), match.captured(2).toUInt()};
    if (part.number < 1 || part.number > part.count || part.count > Part::most) {
        throw InputError(
            fmt::format("--part {}: write K/N, such as 3/16, with K from 1 to N and N at most {}",
                        text.toStdString(), Part::most));
    }
    return part;
}

struct SavedPart {
    Json question;
    Part part;
    QList<double> numbers;
};

SavedPart readPart(const std::string& path) {
    const std::string bytes = readFile(path, mostPartBytes);
    if (!bytes.starts_with(partHeading)) {
        throw InputError(fmt::format("{} is not a part that Bounce Lab wrote", path));
    }
    const QByteArray all = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    const QByteArray sealed = all.left(std::max<qsizetype>(all.size() - sealLength, 0));
    QByteArray question;
    quint32 number = 0;
    quint32 count = 0;
    SavedPart saved;
    if (sealOf(sealed) == all.right(sealLength)) {
        QDataStream stream(sealed.mid(std::ssize(partHeading)));
        stream.setVersion(QDataStream::Qt_6_0);
        stream >> question >> number >> count >> saved.numbers;
    }
    saved.question = Json::parse(question.toStdString(), nullptr, false);
    saved.part = {number, count};
    if (!saved.question.is_object() || number < 1 || number > count || count > Part::most) {
        throw InputError(fmt::format("{} is cut short or damaged; compute that part again", path));
    }
    return saved;
}

void requireSameQuestion(const Json& theirs, const Json& own, const std::string& path) {
    Json both = own; // a value that is not set has no key
    both.update(theirs);
    for (const auto& entry : both.items()) {
        const std::string& key = entry.key();
        const Json value = own.value(key, Json());
        if (const Json other = theirs.value(key, Json()); other != value) {
            constexpr std::size_t longest = 80;
            const std::string difference =
                std::max(other.dump().size(), value.dump().size()) > longest
                    ? "differs"
                    : fmt::format("is {} there, and {} here", other.dump(), value.dump());
            throw InputError(
                fmt::format(R"({} is part of another analysis: "{}" {})", path, key, difference));
        }
    }
}

/// Such as "2,5-9", which is how Slurm takes an array.
std::string missingAmong(const std::map<std::size_t, std::string>& found, std::size_t count) {
    std::vector<std::string> runs;
    for (std::size_t first = 1; first <= count; ++first) {
        if (!found.contains(first)) {
            const auto next = found.upper_bound(first);
            const std::size_t last = next == found.end() ? count : next->first - 1;
            runs.push_back(last == first ? fmt::to_string(first) : fmt::format("{}-{}", first, last));
            first = last;
        }
    }
    return fmt::format("{}", fmt::join(runs, ","));
}

} // namespace

QList<QCommandLineOption> splitOptions() {
    return {{"part", "computes only this share of a map or a sweep, such as 3/16; needs --into", "K/N"},
            {"into", "where that part is kept", "FOLDER"},
            {"join", "takes the result from all the parts in this folder", "FOLDER"}};
}

PartFile::PartFile(const CommandLine& line, Analysis& analysis)
    : analysis_(analysis), work_(workOf(analysis)) {
    const auto part = line.value("part");
    const auto folder = line.value("into");
    if (!part || !folder || folder->isEmpty()) {
        throw InputError("--part and --into go together, as in --part 3/16 --into parts");
    }
    for (const char* option : {"join", "csv", "image"}) {
        if (line.isSet(option)) {
            throw InputError(fmt::format("--part cannot go with --{}: compute all parts first, and then run "
                                         "the same command with --join in place of --part and --into",
                                         option));
        }
    }
    part_ = partNamed(*part);
    work_.limitTo(part_);
    QDir().mkpath(*folder); // if that fails, opening the file says why
    path_ = QDir(*folder)
                .filePath(QStringLiteral("%1-of-%2.part").arg(part_.number).arg(part_.count))
                .toStdString();
    file_.emplace(path_);
}

Json PartFile::save() {
    const std::vector<double> numbers = work_.kept();
    QByteArray body;
    QDataStream stream(&body, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << QByteArray::fromStdString(questionOf(analysis_).dump()) << static_cast<quint32>(part_.number)
           << static_cast<quint32>(part_.count) << QList<double>(numbers.begin(), numbers.end());
    body.prepend(QByteArrayView(partHeading));
    file_->write((body + sealOf(body)).toStdString());
    file_->commit();
    return {{"system", analysis_.scenario().model->info.name},
            {"analysis", analysis_.instrument().name},
            {"part", part_.number},
            {"parts", part_.count},
            {"file", path_}};
}

void joinParts(const CommandLine& line, Analysis& analysis) {
    Divisible& work = workOf(analysis);
    const QDir folder(line.value("join").value());
    const std::string where = "--join " + folder.path().toStdString();
    const Json question = questionOf(analysis);
    std::map<std::size_t, std::string> found;
    std::size_t count = 0;
    for (const QString& name : folder.entryList({QStringLiteral("*.part")}, QDir::Files, QDir::Name)) {
        const std::string path = folder.filePath(name).toStdString();
        const SavedPart saved = readPart(path);
        requireSameQuestion(saved.question, question, path);
        if (count != 0 && saved.part.count != count) {
            throw InputError(fmt::format("{} is one of {} parts, but {} is one of {}", path, saved.part.count,
                                         found.begin()->second, count));
        }
        count = saved.part.count;
        if (const auto [first, isNew] = found.emplace(saved.part.number, path); !isNew) {
            throw InputError(fmt::format("part {}/{} is there twice: as {} and as {}", saved.part.number,
                                         count, first->second, path));
        }
        if (!work.adopt(saved.numbers)) {
            throw InputError(fmt::format("{} is damaged; compute that part again", path));
        }
    }
    if (found.empty()) {
        throw InputError(fmt::format(
            "{}: {}", where, folder.exists() ? "the folder holds no .part file" : "there is no such folder"));
    }
    if (found.size() < count) {
        throw InputError(
            fmt::format("{}: of {} parts, these are missing: {}", where, count, missingAmong(found, count)));
    }
}

} // namespace bouncelab
