#include "app/json_summary.h"

namespace bouncelab {

void printSummary(Json summary) {
    summary["program_version"] = BOUNCELAB_VERSION;
    fmt::print("{}\n", jsonText(summary));
}

} // namespace bouncelab
