#pragma once

#include <QString>

class QWidget;

namespace bouncelab {

struct Scenario;

/// What the edit is called that enters or leaves the pupil's view.
QString viewSwitchName();

/// Asks first if that edit, or undoing it, would show mystery values.
bool maySwitchView(QWidget& window, const Scenario& scenario);

} // namespace bouncelab
