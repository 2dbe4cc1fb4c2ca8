#include "ui/forms/form_binder.h"

#include "core/base/translation.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/forms/parameter_field.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/phrase.h"

#include <QGroupBox>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr std::array ballKeys{keys::view::followedBall, keys::view::partnerBall};

bool isBallKey(const std::string& key) {
    return key == ballKeys[0] || key == ballKeys[1];
}

bool isChosen(const ParameterSpec& spec) {
    return spec.kind == ValueKind::Choice || spec.kind == ValueKind::Flag;
}

/// The values to show: the view's automatic choice of balls appears as the balls that it comes to.
Parameters displayed(const Scenario& scenario, ScenarioPart part) {
    if (part != &Scenario::view) {
        return scenario.*part;
    }
    return scenario.view.with(ballKeys[0], static_cast<double>(scenario.followedBody()))
        .with(ballKeys[1], static_cast<double>(scenario.partnerBody()));
}

/// Stepping through the balls stops at the first, and passes over the followed one for its partner. Either
/// would otherwise come back as the automatic choice.
Value steppedBall(const Scenario& scenario, const std::string& key, const Value& value) {
    if (!isBallKey(key)) {
        return value;
    }
    double ball = std::get<double>(value);
    if (key == ballKeys[1] && ball == static_cast<double>(scenario.followedBody())) {
        ball += ball > static_cast<double>(scenario.partnerBody()) ? 1 : -1;
    }
    return std::clamp(ball, 0.0, static_cast<double>(scenario.bodyCount() - 1));
}

std::vector<Problem> problemsOf(const Scenario& scenario, const Parameters& values,
                                const std::string& editedKey) {
    if (&values.table() == &scenario.parameters.table()) {
        // A drawing may be faulty, and its editor says how.
        return scenario.model->info.piecesKey.empty() ? scenario.model->check(values)
                                                      : std::vector<Problem>();
    }
    if (isBallKey(editedKey) && values.number(editedKey) >= static_cast<double>(scenario.bodyCount())) {
        return {{editedKey, Core::tr("is {}; the balls are numbered from 0 to {}",
                                     describe(values.value(editedKey)), scenario.bodyCount() - 1)}};
    }
    return {};
}

QString sentence(const Parameters& values, const std::string& path, const std::string& message) {
    return QString::fromStdString(labelOf(values, path) + " " + message +
                                  (message.ends_with('.') ? "" : "."));
}

} // namespace

FormBinder::FormBinder(QWidget& form, Document& document, ScenarioPart part)
    : QObject(&form), form_(form), document_(document), part_(part), seen_(document.scenario().*part) {
    QList<ParameterField*> candidates = fields();
    if (auto* lone = qobject_cast<ParameterField*>(&form)) {
        candidates << lone;
    }
    for (ParameterField* field : candidates) {
        if (const ParameterSpec* spec = seen_.find(field->objectName().toStdString())) {
            field->configure(*spec);
            fields_[spec->key] = field;
            connect(field, &ParameterField::edited, this,
                    [this, spec](const Value& value, int gesture) { propose(spec->key, value, gesture); });
            connect(field, &ParameterField::cancelled, this, &FormBinder::discardDrafts);
        }
    }
    connect(&document, &Document::replaced, this, [this] {
        revealed_.clear();
        discardDrafts();
    });
    connect(&document, &Document::changed, this, [this] {
        if (seen_ != document_.scenario().*part_) {
            discardDrafts(); // they were meant for values that undo or another control has now replaced
        } else {
            refresh();
        }
    });
    refresh();
}

QList<ParameterField*> FormBinder::fields() const {
    return form_.findChildren<ParameterField*>();
}

void FormBinder::showAll(bool all) {
    showsAll_ = all;
    refresh();
}

void FormBinder::propose(const std::string& key, const Value& value, int gesture) {
    drafts_[key] = gesture != 0 ? steppedBall(document_.scenario(), key, value) : value;
    problems_.clear();
    Parameters values = document_.scenario().*part_;
    for (const auto& [draftKey, draft] : drafts_) {
        if (!values.spec(draftKey).whenUnset.empty() && draft == Value(std::string())) {
            values.unset(draftKey);
        } else if (const auto reason = objection(values.spec(draftKey), draft)) {
            problems_[draftKey] = sentence(values, draftKey, *reason);
        } else if (!isChosen(values.spec(draftKey)) || draftKey != key) {
            values.set(draftKey, draft);
        }
    }
    const ParameterSpec& edited = values.spec(key);
    const bool choosing = isChosen(edited) && values.value(key) != value;
    QStringList suited;
    if (choosing) {
        const Parameters chosen = values.with(key, value);
        values = part_ == &Scenario::parameters
                     ? document_.scenario().model->abilities.suitChoice(values, chosen).value_or(chosen)
                     : chosen;
        for (const std::string& path : changedPaths(chosen, values)) {
            suited << QString::fromStdString(labelOf(values, path));
        }
    }
    const std::vector<Problem> conflicts = problemsOf(document_.scenario(), values, key);
    for (const Problem& conflict : conflicts) {
        // The reason may quote a mystery value, or belong to a field that pupils do not have.
        if (isPupilsView(document_.scenario())) {
            problems_.try_emplace(key,
                                  tr("That does not fit the rest of the experiment. Esc takes it back."));
        } else {
            problems_.try_emplace(conflict.key, sentence(values, conflict.key, conflict.message));
        }
    }
    if (conflicts.empty()) {
        std::erase_if(drafts_, [this](const auto& draft) { return !problems_.contains(draft.first); });
        seen_ = values;
        document_.edit(part_, values, gesture);
        if (choosing && edited.kind == ValueKind::Choice) {
            if (const FlagKey flag =
                    std::ranges::find(edited.choices, std::get<std::string>(value), &Choice::key)->reveals;
                !flag.empty()) {
                document_.setView(flag, true);
            }
            announce(&form_, translated(edited.help)); // some show only once the run plays
        } else if (!suited.isEmpty()) {
            announce(
                &form_,
                tr("Changed to suit: %1. Undo takes it all back.").arg(suited.join(QStringLiteral(", "))));
        }
    } else if (gesture == 0 || problems_.contains(key)) {
        for (const auto& [draftKey, draft] : drafts_) {
            problems_.try_emplace(draftKey,
                                  tr("Not applied yet: it conflicts with “%1”. Esc takes it back.")
                                      .arg(QString::fromStdString(labelOf(values, conflicts[0].key))));
        }
    }
    refresh();
    if (problems_.contains(key) && gesture == 0) {
        emit refused(fields_.at(key));
    }
}

void FormBinder::discardDrafts() {
    drafts_.clear();
    problems_.clear();
    refresh();
}

void FormBinder::refresh() {
    Parameters values = displayed(document_.scenario(), part_);
    if (&values.table() != &seen_.table()) {
        return; // another system was opened, and this form is about to be replaced
    }
    seen_ = document_.scenario().*part_;
    for (const auto& [key, draft] : drafts_) {
        if (!objection(values.spec(key), draft)) {
            values.set(key, draft);
        }
    }
    for (const auto& [key, field] : fields_) {
        if (!drafts_.contains(key)) {
            field->showValueIn(values);
        }
        const auto problem = problems_.find(key);
        field->showProblem(problem == problems_.end() ? QString() : problem->second);
        const ParameterSpec& spec = values.spec(key);
        const bool faulty = problem != problems_.end();
        if (faulty || values.value(key) != spec.fallback) {
            revealed_.insert(key);
        }
        if (const bool secondary = field->property("secondary").toBool();
            secondary || spec.applies != nullptr) {
            const bool wanted = !secondary || showsAll_ || revealed_.contains(key);
            field->setVisible(faulty || (wanted && spec.appliesTo(values)));
        }
    }
    for (QGroupBox* group : form_.findChildren<QGroupBox*>()) {
        const auto rows = group->findChildren<ParameterField*>();
        group->setHidden(
            std::ranges::none_of(rows, [group](QWidget* row) { return row->isVisibleTo(group); }));
    }
}

} // namespace bouncelab
