#pragma once

#include "core/import/table_files.h"
#include "core/measure/table.h"

#include <QStringList>

namespace bouncelab {

/// What came of reading a table in one way.
struct ImportPreview {
    const Worksheet* sheet = nullptr;
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Measurement> measurement;
    QString problem;     ///< With a measurement too, if that rests on a guess between equals.
    KeyName openOption;  ///< The option that would settle the problem.
    QStringList answers; ///< Those of its choices that are in question, if that is known.
};

/// Any thread may call it.
ImportPreview previewOf(const std::string& name, const std::vector<Worksheet>& sheets,
                        const Parameters& options);

/// Whether a reading option has a use for this kind of table. `settled` has the guesses filled in, if there
/// are any.
bool appliesTo(KeyName key, const Parameters& settled, bool accelerations);

} // namespace bouncelab
