#pragma once

#include "app/command_line.h"
#include "app/json_summary.h"
#include "core/base/files.h"
#include "core/instruments/common/analysis.h"
#include "core/instruments/common/divisible.h"

// An analysis that is computed in parts, each by a process of its own, and then joined. Faults in the options
// or the files throw InputError.

namespace bouncelab {

QList<QCommandLineOption> splitOptions();

/// The file of one part. It appears whole or not at all.
class PartFile {
public:
    /// Limits the analysis to the part that --part names.
    PartFile(const CommandLine& line, Analysis& analysis);

    /// Once the analysis has computed. Returns the command's summary.
    Json save();

private:
    const Analysis& analysis_;
    Divisible& work_;
    Part part_;
    std::string path_;
    std::optional<AtomicFile> file_;
};

/// Gives the analysis what the parts in the folder of --join have found.
void joinParts(const CommandLine& line, Analysis& analysis);

} // namespace bouncelab
