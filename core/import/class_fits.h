#pragma once

// The fits of many files, of which only the results are kept.

#include "core/import/class_files.h"
#include "core/measure/fit.h"

#include <exception>
#include <functional>

namespace bouncelab {

struct FittedData {
    std::shared_ptr<const Measurement> measurement;
    Parameters options; ///< fitOptions()
    FitResult fit;
};

struct ClassRow {
    ClassFile file;
    Parameters reading{readingOptions()};
    Parameters options{fitOptions()};
    /// Null for a long table, which is quickly read again, and for a file that cannot be read.
    std::shared_ptr<const Measurement> kept;

    std::string model; ///< This and the next two are those of its FitResult.
    std::vector<Estimate> estimates;
    std::vector<Remark> remarks;

    std::exception_ptr failure; ///< Null if it was fitted.
    std::string cause;          ///< The failure's message, without the file's name.
    bool canBeSettled = false;  ///< The failure, by an option or by pointing out the ball.
    std::string copyOf;         ///< The name of an earlier row with the very same results.
    bool counts = false;        ///< In the class's means.

    [[nodiscard]] bool hasWarnings() const;
};

struct ClassRequest {
    Parameters reading{readingOptions()};
    Parameters options{fitOptions()};
    /// Where the data clearly show another model than was guessed, takes that one and does not ask.
    bool takesShownModel = false;
    /// Told of each file when it is done. The fit is null after a failure, and is not kept.
    std::function<void(const ClassRow&, const FittedData*)> done;
};

/// A row for each file. Slow work, in which only cancelling throws. A copy of an earlier file does not count.
std::vector<ClassRow> fitClass(const std::vector<ClassFile>& files, const ClassRequest& request);

/// The row for data that the user has read or corrected. Slow work, like fitClass().
ClassRow rowFor(const ClassFile& file, const std::shared_ptr<const Measurement>& measurement,
                const Parameters& options);

/// The whole fit of a row that has one. Slow work. Throws InputError if its file is gone or has changed.
FittedData fitAgain(const ClassRow& row);

/// Does one of `parts` equal parts of this thread's task, whose progress then never goes back.
void asPartOfTask(std::size_t part, std::size_t parts, const std::function<void()>& work);

} // namespace bouncelab
