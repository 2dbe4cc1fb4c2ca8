#pragma once

#include "core/instruments/common/following.h"

// Measuring a Response of one body's motion.

namespace bouncelab {

/// Of a coordinate whose unit is `unit`.
Quantity quantityOf(Response response, const std::string& unit);
/// Whether this motion can have it.
bool hasResponse(const Model& model, const Parameters& parameters, Response response);

struct Measured {
    double value = std::numeric_limits<double>::quiet_NaN();
    /// False if the motion did not repeat. The value is then that of one stretch of it.
    bool isSteady = true;
    std::optional<State> last; ///< At a multiple of the drive's period, for the next value to go on from.
};

/// Under a drive, of the motion that lasts. Otherwise of the first swing, the first rebound, or the whole
/// run. Gives up after `cycles` of the drive or typical flights. `column` must have a
/// ModelInfo::rateColumn().
Measured measureResponse(const Model& model, const Parameters& parameters, Response response,
                         std::size_t column, std::size_t cycles, const std::stop_token& stop);
/// The same for each start; see batchSizeFor().
std::vector<Measured> measureResponses(const Model& model, std::span<const Parameters> starts,
                                       Response response, std::size_t column, std::size_t cycles,
                                       const std::stop_token& stop);

} // namespace bouncelab
