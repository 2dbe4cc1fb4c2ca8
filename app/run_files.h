#pragma once

#include "core/base/csv.h"
#include "core/base/files.h"
#include "core/engine/model.h"

#include <string>
#include <vector>

namespace bouncelab {

/// The CSV of a run's events or samples. It streams in constant memory, and appears only on finish().
class RunFile {
public:
    enum class Rows { Events, Samples };

    RunFile(const std::string& path, const ModelInfo& info, Rows rows);

    void add(const Event& event) { add({event.after, event.body, event.kind, event.piece, event.other}); }
    void add(std::size_t body, const Sample& sample) { add({sample, body}); }
    void finish();

private:
    struct Row {
        Sample sample;
        std::size_t body = 0;
        std::size_t kind = 0;
        std::optional<std::uint32_t> piece;
        std::optional<std::uint32_t> other;
    };

    void add(const Row& row);
    void format(const Row& row, CsvText& csv) const;
    /// Turns the waiting rows into text on all cores, and meanwhile writes the text of the last call.
    void flush();

    const ModelInfo& info_;
    Rows rows_;
    bool namesPieces_;
    AtomicFile file_;
    std::vector<Row> waiting_;
    std::vector<CsvText> unwritten_;
    std::vector<CsvText> written_; ///< Kept for their memory.
};

} // namespace bouncelab
