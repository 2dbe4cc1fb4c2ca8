#pragma once

#include "core/engine/model.h"
#include "core/io/csv.h"
#include "core/io/files.h"

namespace bouncelab {

/// The CSV of a run's events or samples. It streams in constant memory, and appears only on finish().
class RunFile {
public:
    enum class Rows { Events, Samples };

    RunFile(const std::string& path, const ModelInfo& info, Rows rows);

    void add(const Event& event);
    void add(std::size_t body, const Sample& sample);
    void finish();

private:
    void addState(const State& state);
    void endRow();

    const ModelInfo& info_;
    AtomicFile file_;
    CsvText csv_;
};

} // namespace bouncelab
