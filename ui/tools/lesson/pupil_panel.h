#pragma once

#include "core/engine/parameters.h"

#include <QScrollArea>

namespace bouncelab {

class Document;

/// What stands in for the scenario's form in the pupil's view: the title, the questions and the chosen
/// controls.
class PupilPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit PupilPanel(Document& document);

    [[nodiscard]] QSize sizeHint() const override;

private:
    void rebuild();

    Document& document_;
    std::optional<Parameters> shown_;
    bool isTrial_ = false; ///< The full view of this scenario has been shown, so it is no pupil who looks.
};

} // namespace bouncelab
