#include "ui/forms/system_forms.h"

#include "core/engine/model.h"
#include "ui_bowl_form.h"
#include "ui_floor_form.h"
#include "ui_paddle_form.h"
#include "ui_spring_form.h"
#include "ui_trampoline_form.h"

#include <map>

namespace bouncelab {
namespace {

template <class Form>
void setUp(QWidget& page) {
    Form().setupUi(&page);
}

} // namespace

void setUpSystemForm(const Model& model, QWidget& page) {
    static const std::map<std::string, void (*)(QWidget&)> forms{
        {"bowl", setUp<Ui::BowlForm>},
        {"floor", setUp<Ui::FloorForm>},
        {"trampoline", setUp<Ui::TrampolineForm>},
        {"spring", setUp<Ui::SpringForm>},
        {"paddle", setUp<Ui::PaddleForm>},
    };
    forms.at(model.info().name)(page);
}

} // namespace bouncelab
