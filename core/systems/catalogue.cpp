#include "core/systems/catalogue.h"

#include "core/base/errors.h"
#include "core/base/translation.h"

#include <algorithm>

/// NAMEModel(), which core/systems/NAME defines.
#define BOUNCELAB_SYSTEM(name)                                                                               \
    [] {                                                                                                     \
        const Model& name##Model();                                                                          \
        return &name##Model();                                                                               \
    }()

namespace bouncelab {

const std::vector<const Model*>& catalogue() {
    static const std::vector<const Model*> models{
        // clang-format off
        BOUNCELAB_SYSTEM(bowl),
        BOUNCELAB_SYSTEM(floor),
        BOUNCELAB_SYSTEM(trampoline),
        BOUNCELAB_SYSTEM(spring),
        BOUNCELAB_SYSTEM(paddle),
        BOUNCELAB_SYSTEM(sheet),
        BOUNCELAB_SYSTEM(swing),
        BOUNCELAB_SYSTEM(arena),
        // clang-format on
    };
    return models;
}

std::vector<Chart> allCharts() {
    std::vector<Chart> all;
    for (const Model* model : catalogue()) {
        for (const Chart& chart : chartsOf(model->info)) {
            if (std::ranges::count(all, chart.name, &Chart::name) == 0) {
                all.push_back(chart);
            }
        }
    }
    return all;
}

const Model& modelNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const Model* model : catalogue()) {
        if (model->info.name == name) {
            return *model;
        }
        names.push_back(model->info.name);
    }
    throw InputError(unknownWord(Core::tr("system"), name, names));
}

} // namespace bouncelab
