#pragma once

class QWidget;

namespace bouncelab {

class Model;

/// Lays out the Designer form of a system in `page`.
void setUpSystemForm(const Model& model, QWidget& page);

} // namespace bouncelab
