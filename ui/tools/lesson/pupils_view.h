#pragma once

class QUndoCommand;
class QWidget;

namespace bouncelab {

class Document;
struct Scenario;

/// Enters or leaves the pupil's view as an edit, if maySwitchView().
void setPupilsView(QWidget& window, Document& document, bool shown);

/// Whether `edit`, which may be null, is such an edit.
bool isViewSwitch(const QUndoCommand* edit);

/// Asks first if that edit, or undoing it, would show mystery values.
bool maySwitchView(QWidget& window, const Scenario& scenario);

} // namespace bouncelab
