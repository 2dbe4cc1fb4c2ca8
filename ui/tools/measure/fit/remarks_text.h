#pragma once

#include "core/measure/options.h"

#include <QString>

class QPlainTextEdit;

namespace bouncelab {

/// One line for each remark, with the warnings marked. They name the field that settles them, and its dialog
/// unless they are shown `besideFields`.
QString remarksText(const std::vector<Remark>& remarks, bool besideFields = false);
/// Shows `text`, with the warnings of remarksText() highlighted.
void showRemarks(QPlainTextEdit& box, const QString& text);

/// A message as a sentence of its own, with a capital letter and a full stop.
QString asSentence(const std::string& message);

} // namespace bouncelab
