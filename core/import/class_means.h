#pragma once

#include "core/base/translation.h"
#include "core/import/class_fits.h"

#include <span>

namespace bouncelab {

/// A value by which a class is compared. Those that hang on a file's own zero are not, and neither are
/// effects such as drag: they are fitted only where they stand out, so their mean would be too large.
struct ClassQuantity {
    std::string_view key; ///< Of its Estimate. A spring shares none with a ball.
    Phrase label;
    std::string_view unit;
    /// It may have been assumed or given, and then has no error; and a wrong scale or clock spoils it.
    bool hangsOnScale = false;
};

std::span<const ClassQuantity> classQuantities();

/// Whether its fit warns of a gravity that is not the Earth's, as after a wrong unit or slow motion.
bool hasFalseScale(const ClassRow& row);

/// Null if the row has no such result.
const Estimate* resultIn(const ClassRow& row, const ClassQuantity& quantity);
/// Null also if that hangs on a false scale, or if the row does not count.
const Estimate* countedIn(const ClassRow& row, const ClassQuantity& quantity);

struct ClassMean {
    ClassQuantity quantity;
    std::size_t count = 0; ///< The rest is set only if at least two values count.
    /// The plain mean. Weights would let one sure fit speak for a class whose balls differ. Its error is that
    /// of the spread, widened by Student's factor, and never less than the values' own errors give.
    std::optional<Estimate> mean;
    double spread = 0; ///< The standard deviation of the values.
    double median = 0;
    bool differ = false;          ///< By more than their errors explain.
    std::vector<std::string> far; ///< The rows whose values lie far from the others. They count all the same.
};

/// For each quantity of which some row has a result.
std::vector<ClassMean> classMeans(const std::vector<ClassRow>& rows);

/// The one to which most rows contribute; null if there is none.
const ClassMean* mainMean(const std::vector<ClassMean>& means);

/// What should be known about the means, warnings first.
std::vector<Remark> remarksOn(const std::vector<ClassRow>& rows, const std::vector<ClassMean>& means);

} // namespace bouncelab
