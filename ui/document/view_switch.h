#pragma once

#include "core/engine/key.h"
#include "ui/widgets/actions.h"

namespace bouncelab {

class Document;

/// A checkable action that mirrors a flag of the scenario's view, and takes its texts from the flag's
/// declaration.
QAction* newViewSwitch(QObject* parent, Document& document, FlagKey key, const char* icon = nullptr,
                       const QList<QKeySequence>& keys = {});

/// Likewise, a menu for a choice.
QAction* newViewChoice(QWidget* parent, const char* name, Document& document, TextKey key);

} // namespace bouncelab
