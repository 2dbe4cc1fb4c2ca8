#pragma once

#include "core/systems/arena/faults.h"
#include "ui/tools/arena/geometry/loose_ends.h"

#include <QObject>

namespace bouncelab {

class Document;

/// The document's drawing as plain geometry, what is selected in it, and its edits. Each is one undo step.
class Sketchpad : public QObject {
    Q_OBJECT

public:
    explicit Sketchpad(Document& document);

    /// Whether the document is a drawing. If not, the plan is empty and nothing may be edited.
    [[nodiscard]] bool isOpen() const { return seen_.has_value(); }
    [[nodiscard]] const Parameters& parameters() const { return *seen_; }
    [[nodiscard]] const sketch::Plan& plan() const { return plan_; }
    [[nodiscard]] const std::vector<arena::Fault>& faults() const;
    /// The first of them in words; empty if there is none.
    [[nodiscard]] QString faultText() const;
    [[nodiscard]] const std::vector<sketch::Gap>& gaps() const;

    // Either some pieces are selected, or one listed ball, or nothing.
    [[nodiscard]] const sketch::Indices& selection() const { return selection_; }
    [[nodiscard]] std::optional<std::size_t> ball() const { return ball_; }
    [[nodiscard]] std::vector<const Parameters*> selectedRecords() const;
    void select(sketch::Indices pieces, std::optional<std::size_t> ball = std::nullopt);

    /// Selects what it adds.
    void add(const sketch::Pieces& pieces, const QString& text);
    void change(const sketch::Changes& changes, const QString& text, int gesture = 0);
    void removeSelection(const QString& text);
    /// Sets a key of everything selected, or without a value unsets it.
    void setInSelection(const std::string& key, const std::optional<Value>& value, const QString& text,
                        int gesture);
    /// Whatever `alter` makes of the parameters. If it throws InputError, that is refused() instead.
    bool edit(const std::function<void(Parameters&)>& alter, const QString& text, int gesture = 0);

signals:
    /// The drawing or the selection.
    void changed();
    void selectionChanged();
    /// By undo, a form or a file: whatever a hand was doing is out of date.
    void changedElsewhere();
    void refused(const QString& reason);

private:
    void followDocument();
    [[nodiscard]] RecordsKey selectedList() const;
    [[nodiscard]] sketch::Indices selectedIndices() const;

    Document& document_;
    std::optional<Parameters> seen_;
    sketch::Plan plan_;
    sketch::Indices selection_;
    std::optional<std::size_t> ball_;
    bool editing_ = false;
    mutable std::optional<std::vector<arena::Fault>> faults_; ///< These three are found on first need.
    mutable std::optional<QString> faultText_;
    mutable std::optional<std::vector<sketch::Gap>> gaps_;
};

/// Changes one list of records. Throws InputError if it grows too long.
void alterList(Parameters& parameters, RecordsKey key,
               const std::function<void(std::vector<Parameters>&)>& alter);

} // namespace bouncelab
