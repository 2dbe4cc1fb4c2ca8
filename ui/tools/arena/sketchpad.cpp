#include "ui/tools/arena/sketchpad.h"

#include "core/base/errors.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"

#include <QScopedValueRollback>

#include <numeric>

namespace bouncelab {

void alterList(Parameters& parameters, RecordsKey key,
               const std::function<void(std::vector<Parameters>&)>& alter) {
    const std::span<const Parameters> shared = parameters.records(key);
    std::vector<Parameters> records(shared.begin(), shared.end());
    alter(records);
    parameters.set(key, Records(std::move(records)));
}

Sketchpad::Sketchpad(Document& document) : document_(document) {
    connect(&document, &Document::replaced, this, [this] {
        select({});
        emit changedElsewhere();
    });
    connect(&document, &Document::changed, this, &Sketchpad::followDocument);
    followDocument();
}

void Sketchpad::followDocument() {
    std::optional<Parameters> now;
    if (document_.isDrawing() && !isPupilsView(document_.scenario())) {
        now = document_.scenario().parameters;
    }
    if (now == seen_) {
        return;
    }
    const auto listOf = [](const std::optional<Parameters>& values, RecordsKey key) {
        return values ? values->records(key) : std::span<const Parameters>();
    };
    const std::optional<Parameters> before = std::exchange(seen_, std::move(now));
    const auto old = listOf(before, keys::arena::pieces);
    const auto records = listOf(seen_, keys::arena::pieces);
    if (records.data() != old.data()) {
        plan_.pieces.resize(records.size());
        plan_.boxes.resize(records.size());
        for (std::size_t index = 0; index < records.size(); ++index) {
            if (index >= old.size() || records[index] != old[index]) {
                plan_.pieces[index] = arena::pieceOf(records[index]);
                plan_.boxes[index] = plan_.pieces[index].box();
            }
        }
        gaps_.reset();
    }
    faults_.reset();
    faultText_.reset();
    // Numbers shift when a list changes its length.
    if (records.size() != old.size() ||
        listOf(seen_, keys::arena::bodies).size() != listOf(before, keys::arena::bodies).size() ||
        (ball_ && !arena::hasList(*seen_))) {
        select({});
    }
    if (!editing_) {
        emit changedElsewhere();
    }
    emit changed();
}

const std::vector<arena::Fault>& Sketchpad::faults() const {
    return faults_ ? *faults_ : faults_.emplace(arena::faultsOf(*seen_));
}

QString Sketchpad::faultText() const {
    if (!faultText_) {
        faultText_ =
            faults().empty()
                ? QString()
                : tr("This cannot run yet. %1").arg(QString::fromStdString(arena::faultSentence(*seen_)));
    }
    return *faultText_;
}

const std::vector<sketch::Gap>& Sketchpad::gaps() const {
    return gaps_ ? *gaps_ : gaps_.emplace(sketch::gapsIn(plan_));
}

RecordsKey Sketchpad::selectedList() const {
    return ball_ ? keys::arena::bodies : keys::arena::pieces;
}

sketch::Indices Sketchpad::selectedIndices() const {
    return ball_ ? sketch::Indices{*ball_} : selection_;
}

std::vector<const Parameters*> Sketchpad::selectedRecords() const {
    std::vector<const Parameters*> records;
    for (const std::size_t index : selectedIndices()) {
        records.push_back(&seen_->records(selectedList())[index]);
    }
    return records;
}

void Sketchpad::select(sketch::Indices pieces, std::optional<std::size_t> ball) {
    if (pieces != selection_ || ball != ball_) {
        selection_ = std::move(pieces);
        ball_ = ball;
        emit selectionChanged();
        emit changed();
    }
}

bool Sketchpad::edit(const std::function<void(Parameters&)>& alter, const QString& text, int gesture) {
    Parameters values = *seen_;
    try {
        alter(values);
    } catch (const InputError& error) {
        emit refused(tr("Nothing was changed: %1.").arg(QString::fromUtf8(error.what())));
        return false;
    }
    const QScopedValueRollback own(editing_, true);
    document_.edit(&Scenario::parameters, values, gesture, text);
    return true;
}

void Sketchpad::add(const sketch::Pieces& pieces, const QString& text) {
    const std::size_t first = plan_.pieces.size();
    if (first + pieces.size() > arena::mostPieces) {
        emit refused(
            tr("Nothing was added: an arena holds at most %1 pieces, and this would make %2. A field of "
               "pegs counts as one.")
                .arg(arena::mostPieces)
                .arg(first + pieces.size()));
        return;
    }
    const auto append = [&](std::vector<Parameters>& records) {
        std::ranges::transform(pieces, std::back_inserter(records), arena::recordOf);
    };
    if (pieces.empty() ||
        !edit([&](Parameters& values) { alterList(values, keys::arena::pieces, append); }, text)) {
        return;
    }
    sketch::Indices added(pieces.size());
    std::iota(added.begin(), added.end(), first);
    select(std::move(added));
}

void Sketchpad::change(const sketch::Changes& changes, const QString& text, int gesture) {
    const auto replace = [&](std::vector<Parameters>& records) {
        for (const auto& [index, piece] : changes) {
            records[index] = arena::recordOf(piece);
        }
    };
    if (std::ranges::any_of(changes, [this](auto& one) { return one.second != plan_.pieces[one.first]; })) {
        edit([&](Parameters& values) { alterList(values, keys::arena::pieces, replace); }, text, gesture);
    }
}

void Sketchpad::removeSelection(const QString& text) {
    const sketch::Indices doomed = selectedIndices();
    const auto remove = [&](std::vector<Parameters>& records) {
        std::vector<Parameters> kept;
        for (std::size_t index = 0; index < records.size(); ++index) {
            if (!std::ranges::binary_search(doomed, index)) {
                kept.push_back(std::move(records[index]));
            }
        }
        records = std::move(kept);
    };
    edit([&](Parameters& values) { alterList(values, selectedList(), remove); }, text);
}

void Sketchpad::setInSelection(const std::string& key, const std::optional<Value>& value, const QString& text,
                               int gesture) {
    const auto assign = [&](std::vector<Parameters>& records) {
        for (const std::size_t index : selectedIndices()) {
            value ? records[index].set(key, *value) : records[index].unset(key);
        }
    };
    emit changedElsewhere(); // a handle that the keys hold remembers the old numbers
    edit([&](Parameters& values) { alterList(values, selectedList(), assign); }, text, gesture);
}

} // namespace bouncelab
