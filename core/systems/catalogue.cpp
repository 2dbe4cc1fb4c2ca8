#include "core/systems/catalogue.h"

#include "core/engine/errors.h"

namespace bouncelab {

const std::vector<const Model*>& catalogue() {
    static const std::vector<const Model*> models{};
    return models;
}

const Model& modelNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const Model* model : catalogue()) {
        if (model->info().name == name) {
            return *model;
        }
        names.push_back(model->info().name);
    }
    throw InputError(unknownWord("system", name, names));
}

} // namespace bouncelab
