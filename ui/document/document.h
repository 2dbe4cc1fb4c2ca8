#pragma once

#include "core/scenario/scenario.h"

#include <QObject>
#include <QUndoStack>

namespace bouncelab {

/// The open scenario, with its file and its history of edits. It is valid, unless it is a drawing: see
/// ModelInfo::piecesKey.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Scenario scenario, QObject* parent = nullptr);

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// The scenario with what changes too often to be kept in it, such as the time. This is what is saved.
    [[nodiscard]] Scenario asItStands() const;
    /// Empty until the scenario has a file.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] QString displayName() const { return nameOf(scenario_, path_); }
    static QString nameOf(const Scenario& scenario, const QString& path);
    [[nodiscard]] bool isDrawing() const { return !scenario_.model->info.piecesKey.empty(); }
    /// The times at which the run reverses every velocity.
    [[nodiscard]] std::vector<double> reversals() const;
    [[nodiscard]] bool isModified() const { return !undoStack_.isClean(); }
    [[nodiscard]] QUndoStack& undoStack() { return undoStack_; }

    void replace(Scenario scenario, const QString& path = {});
    /// Throws std::runtime_error with the cause, and then changes nothing.
    void saveAs(const QString& path);

    /// Sets values that passed the model's check. Successive edits with the same non-zero `gesture` undo as
    /// one. Changes to the view are saved with the scenario, but are not edits: they leave it unmodified.
    /// Without a `text`, Undo names the values that changed.
    void edit(ScenarioPart part, const Parameters& values, int gesture = 0, const QString& text = {});
    /// Sets values that are saved, but whose loss nobody would mind. That is no edit.
    void assign(ScenarioPart part, const Parameters& values);
    /// Opens a scenario that was made from this one, as an edit. It has no file yet.
    void convertTo(Scenario scenario, const QString& text);
    void setView(std::string_view key, Value value);
    template <class T, class Given>
    void setView(Key<T> key, Given value) {
        edit(&Scenario::view, scenario_.view.with(key, std::move(value)));
    }
    void setPinned(std::vector<Parameters> pinned);
    /// An edit of what is not a set of values. `swap` exchanges it with a copy of its own, so it also undoes.
    void editBySwapping(const QString& text, std::function<void(Scenario&)> swap);

signals:
    /// Another scenario was opened. changed() follows.
    void replaced();
    void changed();
    /// The name or the modified state changed.
    void fileStateChanged();
    /// Each part of the window writes its state into `view`, for asItStands().
    void stateWanted(bouncelab::Parameters& view) const;

private:
    class Edit;
    class Swap;

    Scenario scenario_;
    QString path_;
    QUndoStack undoStack_;
};

} // namespace bouncelab
