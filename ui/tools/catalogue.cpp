#include "ui/tools/catalogue.h"

/// NAMETool(), which ui/tools/NAME defines.
#define BOUNCELAB_TOOL(name)                                                                                 \
    [] {                                                                                                     \
        ToolParts name##Tool(const Workbench&);                                                              \
        return name##Tool;                                                                                   \
    }()

namespace bouncelab {

const std::vector<Tool>& tools() {
    static const std::vector<Tool> all{
        // clang-format off
        BOUNCELAB_TOOL(scenario),
        BOUNCELAB_TOOL(gallery),
        BOUNCELAB_TOOL(files),
        BOUNCELAB_TOOL(lesson),
        BOUNCELAB_TOOL(playback),
        BOUNCELAB_TOOL(arena),
        BOUNCELAB_TOOL(start),
        BOUNCELAB_TOOL(instruments),
        BOUNCELAB_TOOL(charts),
        BOUNCELAB_TOOL(orbits),
        BOUNCELAB_TOOL(scene),
        BOUNCELAB_TOOL(aids),
        BOUNCELAB_TOOL(timeline),
        BOUNCELAB_TOOL(measure),
        BOUNCELAB_TOOL(publish),
        BOUNCELAB_TOOL(help),
        // clang-format on
    };
    return all;
}

} // namespace bouncelab
