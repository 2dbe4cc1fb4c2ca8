#include "core/systems/catalogue.h"

#include "core/engine/errors.h"
#include "core/io/translation.h"
#include "core/systems/bowl/bowl_model.h"
#include "core/systems/floor/floor_model.h"
#include "core/systems/paddle/paddle_model.h"
#include "core/systems/spring/spring_model.h"
#include "core/systems/trampoline/trampoline_model.h"

namespace bouncelab {

const std::vector<const Model*>& catalogue() {
    static const std::vector<const Model*> models{&bowlModel(), &floorModel(), &trampolineModel(),
                                                  &springModel(), &paddleModel()};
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
    throw InputError(unknownWord(Core::tr("system"), name, names));
}

} // namespace bouncelab
