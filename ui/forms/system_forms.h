#pragma once

class QWidget;

namespace bouncelab {

struct Model;

/// Lays out a system's Designer form, ui/forms/systems/NAME_form.ui, in `page`.
void setUpSystemForm(const Model& model, QWidget& page);

} // namespace bouncelab
