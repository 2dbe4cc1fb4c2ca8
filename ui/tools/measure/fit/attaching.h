#pragma once

#include "core/measure/measurement.h"

#include <QString>

namespace bouncelab {

class Document;

/// Puts data into the document, with these fitOptions(), as one step that can be undone. Null removes them.
void attachData(Document& document, std::shared_ptr<const Measurement> measurement, const Parameters& fit);

/// What that step is called.
QString dataEditName();

/// Whether both are of one file, perhaps read in another way or corrected.
bool areOfOneFile(const Measurement* a, const Measurement* b);

} // namespace bouncelab
