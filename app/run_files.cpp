#include "app/run_files.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace bouncelab {
namespace {

constexpr std::size_t pieces = 16;
constexpr std::size_t rowsInPiece = 512;
constexpr double emptyCell = std::numeric_limits<double>::quiet_NaN();

} // namespace

RunFile::RunFile(const std::string& path, const ModelInfo& info, Rows rows)
    : info_(info), rows_(rows), namesPieces_(rows == Rows::Events && !info.piecesKey.empty()), file_(path),
      unwritten_(pieces), written_(pieces) {
    CsvText& header = unwritten_.front();
    header.text("t");
    header.text("ball");
    if (rows == Rows::Events) {
        header.text("kind");
    }
    for (const Quantity& column : info.state) {
        header.text(column.key);
    }
    if (rows == Rows::Samples) {
        header.text("energy");
    }
    if (namesPieces_) {
        header.text("piece");
        header.text("other");
    }
    header.endRow();
}

void RunFile::add(const Row& row) {
    waiting_.push_back(row);
    if (waiting_.size() == pieces * rowsInPiece) {
        flush();
    }
}

void RunFile::finish() {
    flush(); // formats the last rows
    flush(); // writes them
    file_.commit();
}

void RunFile::format(const Row& row, CsvText& csv) const {
    csv.number(row.sample.t);
    csv.number(static_cast<double>(row.body));
    if (rows_ == Rows::Events) {
        csv.text(info_.eventKinds[row.kind]);
    }
    for (std::size_t column = 0; column < info_.state.size(); ++column) {
        csv.number(row.sample.state[column]);
    }
    if (rows_ == Rows::Samples) {
        csv.number(row.sample.energy.total());
    }
    if (namesPieces_) {
        csv.number(row.piece ? static_cast<double>(*row.piece) : emptyCell);
        csv.number(row.other ? static_cast<double>(*row.other) : emptyCell);
    }
    csv.endRow();
}

void RunFile::flush() {
    std::swap(unwritten_, written_);
    inParallel(1 + pieces, [this](std::size_t task) {
        if (task == 0) {
            for (const CsvText& text : written_) {
                file_.write(text.content());
            }
            return;
        }
        // On the stack, since neighbours in the list would share a cache line.
        CsvText csv = std::move(unwritten_[task - 1]);
        csv.clear();
        for (std::size_t row = (task - 1) * rowsInPiece; row < std::min(task * rowsInPiece, waiting_.size());
             ++row) {
            format(waiting_[row], csv);
        }
        unwritten_[task - 1] = std::move(csv);
    });
    waiting_.clear();
}

} // namespace bouncelab
