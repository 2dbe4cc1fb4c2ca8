#include "ui/document/document.h"

#include "core/format/scenario_file.h"
#include "core/scenario/reversals.h"

#include <QFileInfo>

namespace bouncelab {

class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, ScenarioPart part, Parameters after, int gesture, const QString& text)
        : QUndoCommand(text), document_(document), part_(part), before_(document.scenario_.*part),
          after_(std::move(after)), gesture_(gesture) {
        if (!text.isEmpty()) {
            return;
        }
        const std::vector<std::string> paths = changedPaths(before_, after_);
        constexpr std::size_t mostNamed = 2;
        QStringList labels;
        for (const std::string& path : std::span(paths).first(std::min(paths.size(), mostNamed))) {
            labels << QString::fromStdString(labelOf(after_, path));
        }
        setText(paths.size() <= mostNamed ? labels.join(QStringLiteral(", ")) : Document::tr("Changes"));
    }

    void undo() override { document_.assign(part_, before_); }
    void redo() override { document_.assign(part_, after_); }
    [[nodiscard]] int id() const override { return gesture_ != 0 ? gesture_ : -1; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Edit*>(later)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    Document& document_;
    ScenarioPart part_;
    Parameters before_;
    Parameters after_;
    int gesture_;
};

class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const QString& text, std::function<void(Scenario&)> swap)
        : QUndoCommand(text), document_(document), swap_(std::move(swap)) {}

    void undo() override { redo(); }

    void redo() override {
        swap_(document_.scenario_);
        emit document_.changed();
    }

private:
    Document& document_;
    std::function<void(Scenario&)> swap_;
};

Document::Document(Scenario scenario, QObject* parent) : QObject(parent), scenario_(std::move(scenario)) {
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

QString Document::nameOf(const Scenario& scenario, const QString& path) {
    if (!path.isEmpty()) {
        return QFileInfo(path).fileName();
    }
    const QString title = QString::fromStdString(scenario.title()).simplified();
    constexpr qsizetype longest = 80;
    return title.isEmpty() ? tr("Untitled") : title.size() > longest ? title.left(longest - 1) + u'…' : title;
}

std::vector<double> Document::reversals() const {
    return reversalsOf(scenario_);
}

Scenario Document::asItStands() const {
    Scenario scenario = scenario_;
    emit stateWanted(scenario.view);
    return scenario;
}

void Document::replace(Scenario scenario, const QString& path) {
    scenario_ = std::move(scenario);
    path_ = path;
    undoStack_.clear();
    emit replaced();
    emit changed();
    emit fileStateChanged();
}

void Document::saveAs(const QString& path) {
    const Scenario saved = asItStands();
    saveScenario(saved, path.toStdString());
    edit(&Scenario::view, saved.view);
    path_ = path;
    undoStack_.setClean();
    emit fileStateChanged();
}

void Document::edit(ScenarioPart part, const Parameters& values, int gesture, const QString& text) {
    if (values == scenario_.*part) {
        return;
    }
    if (part == &Scenario::view) {
        assign(part, values);
    } else {
        undoStack_.push(new Edit(*this, part, values, gesture, text));
    }
}

void Document::convertTo(Scenario scenario, const QString& text) {
    editBySwapping(text, [this, other = std::move(scenario), path = QString()](Scenario& open) mutable {
        open = std::exchange(other, asItStands());
        path_.swap(path);
        emit replaced();
        emit fileStateChanged();
    });
}

void Document::setView(std::string_view key, Value value) {
    edit(&Scenario::view, scenario_.view.with(key, std::move(value)));
}

void Document::setPinned(std::vector<Parameters> pinned) {
    if (pinned != scenario_.pinned) {
        const QString text = pinned.size() > scenario_.pinned.size() ? tr("Pin") : tr("Unpin");
        editBySwapping(
            text, [other = std::move(pinned)](Scenario& scenario) mutable { scenario.pinned.swap(other); });
    }
}

void Document::editBySwapping(const QString& text, std::function<void(Scenario&)> swap) {
    undoStack_.push(new Swap(*this, text, std::move(swap)));
}

void Document::assign(ScenarioPart part, const Parameters& values) {
    scenario_.*part = values;
    emit changed();
    if (part == &Scenario::about) {
        emit fileStateChanged();
    }
}

} // namespace bouncelab
