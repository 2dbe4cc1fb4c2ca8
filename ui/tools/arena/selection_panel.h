#pragma once

#include "core/engine/parameters.h"
#include "ui/widgets/panel.h"

#include <map>
#include <set>

class QLineEdit;
class QScrollArea;

namespace bouncelab {

class ParameterField;
class Player;
class Sketchpad;

/// The exact numbers of what is selected. It shows under the scenario's form while anything is.
/// For several pieces it has the keys that they share, blank where their values differ.
class SelectionPanel : public Panel {
    Q_OBJECT

public:
    SelectionPanel(Sketchpad& pad, const Player& player, QWidget& scene, QMainWindow& window);

    void arrange();
    /// Moves the focus to the form, or from there back to the scene.
    void switchFocus();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    /// A panel that shows on the same side, if any.
    [[nodiscard]] Panel* neighbour();
    void fitHeight();
    void rebuild(const Parameters& first);
    void offerColours(QLineEdit& editor, const ParameterSpec& spec);
    /// The one that the scene gives the selected ball, if it has none of its own.
    [[nodiscard]] QColor plainColour() const;
    void showProblem(ParameterField& field, const QString& problem);
    void showValues(const std::vector<const Parameters*>& records);
    void propose(const ParameterSpec& spec, const Value& value, int gesture);
    [[nodiscard]] QString heading(const std::vector<const Parameters*>& records) const;

    Sketchpad& pad_;
    const Player& player_;
    QWidget& scene_;
    QMainWindow& window_;
    QScrollArea* area_;
    std::set<const ParameterTable*> tables_; ///< For which the form was built.
    std::ptrdiff_t shownRows_ = 0;
    std::map<std::string, ParameterField*> fields_;
};

} // namespace bouncelab
