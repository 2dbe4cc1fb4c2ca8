#include "ui/tools/arena/selection_panel.h"

#include "ui/document/player.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/arena/sketchpad.h"
#include "ui/views/side/ball_colours.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"
#include "ui_selection_form.h"

#include <QAbstractButton>
#include <QColorDialog>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLayout>
#include <QLineEdit>
#include <QMainWindow>
#include <QScrollArea>
#include <QTimer>

namespace bouncelab {
namespace {

/// A colour's name becomes #rrggbb. Anything else stays as it is.
Value withColourSpelt(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    const QString name = text != nullptr ? QString::fromStdString(*text).trimmed() : QString();
    const QColor colour = name.startsWith(u'#') ? QColor() : QColor(name);
    return colour.isValid() && colour.alpha() == 255 ? Value(colour.name().toStdString()) : value;
}

} // namespace

SelectionPanel::SelectionPanel(Sketchpad& pad, const Player& player, QWidget& scene, QMainWindow& window)
    : Panel(QStringLiteral("selectionPanel"), tr("Selection"), &window), pad_(pad), player_(player),
      scene_(scene), window_(window), area_(new QScrollArea) {
    keepOutOfScenario();
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    area_->setFocusPolicy(Qt::NoFocus);
    setWidget(area_);
    // Soon, not at once: an edit deselects and selects again, and a field must outlive its own signal.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, &SelectionPanel::refresh);
    connect(&pad, &Sketchpad::changed, soon, qOverload<>(&QTimer::start));
    connect(this, &Panel::closedByUser, this, [this] { pad_.select({}); });
    arrange();
}

void SelectionPanel::arrange() {
    setFloating(false);
    window_.addDockWidget(Qt::LeftDockWidgetArea, this, Qt::Vertical);
    hide();
    refresh();
}

void SelectionPanel::refresh() {
    const std::vector<const Parameters*> records = pad_.selectedRecords();
    if (records.empty()) {
        if (isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) {
            scene_.setFocus();
        }
        hide();
        return;
    }
    std::set<const ParameterTable*> tables;
    for (const Parameters* record : records) {
        tables.insert(&record->table());
    }
    const bool fresh = tables != tables_;
    if (fresh) {
        tables_ = std::move(tables);
        rebuild(*records.front());
    }
    showValues(records);
    const auto rows =
        std::ranges::count_if(fields_, [](const auto& field) { return !field.second->isHidden(); });
    const bool grew = std::exchange(shownRows_, rows) < rows;
    setHeading(heading(records));
    // Alone on its side it would push the scene aside under the mouse, so there it waits for switchFocus().
    if (isHidden() ? isFloating() || neighbour() != nullptr : fresh || grew) {
        show();
        fitHeight();
    }
}

Panel* SelectionPanel::neighbour() {
    for (Panel* other : allIn(window_)) {
        if (other != this && other->isVisible() && !other->isFloating() &&
            window_.dockWidgetArea(other) == window_.dockWidgetArea(this)) {
            return other;
        }
    }
    return nullptr;
}

void SelectionPanel::fitHeight() {
    area_->widget()->layout()->activate();
    window_.layout()->activate();
    // Qt shares the column in proportion, unless it hears of the neighbour's height too.
    if (Panel* other = neighbour(); other != nullptr && !isFloating()) {
        const int wanted = area_->widget()->sizeHint().height() + titleBarWidget()->sizeHint().height() + 4;
        const int both = height() + other->height();
        const int own = std::min(wanted, both * 3 / 5);
        window_.resizeDocks({this, other}, {own, both - own}, Qt::Vertical);
    }
}

QString SelectionPanel::heading(const std::vector<const Parameters*>& records) const {
    if (const auto ball = pad_.ball()) {
        return tr("Ball %1").arg(*ball);
    }
    if (records.size() > 1) {
        return tr("%1 pieces").arg(records.size());
    }
    return tr("Piece %1: %2")
        .arg(pad_.selection().front())
        .arg(translated(records.front()->spec(keys::record::type).choices.front().label));
}

void SelectionPanel::rebuild(const Parameters& first) {
    fields_.clear();
    if (QWidget* old = area_->takeWidget()) {
        old->deleteLater();
    }
    auto* form = new QWidget;
    Ui::SelectionForm().setupUi(form);
    for (ParameterField* field : form->findChildren<ParameterField*>()) {
        // The prefix tells them from the scenario's fields.
        const std::string key = field->objectName().section(u'_', 1).toStdString();
        if (!std::ranges::all_of(tables_, [&](const ParameterTable* table) {
                return std::ranges::count(*table, key, &ParameterSpec::key) > 0;
            })) {
            delete field;
            continue;
        }
        const ParameterSpec& spec = first.spec(key);
        field->configure(spec);
        field->tighten(fontMetrics().horizontalAdvance(u'm'));
        fields_[key] = field;
        connect(field, &ParameterField::edited, this, [this, &spec](const Value& value, int gesture) {
            propose(spec, spec.key == keys::arena::colour ? withColourSpelt(value) : value, gesture);
        });
        connect(field, &ParameterField::cancelled, this, &SelectionPanel::refresh);
        if (key == keys::arena::colour) {
            offerColours(*field->findChild<QLineEdit*>(), spec);
        }
    }
    area_->setWidget(form);
    area_->setMinimumWidth(neighbour() != nullptr ? 0 : form->minimumSizeHint().width());
}

void SelectionPanel::offerColours(QLineEdit& editor, const ParameterSpec& spec) {
    QAction* choose = editor.addAction(theme::icon(QStringLiteral("colours")), QLineEdit::TrailingPosition);
    choose->setObjectName(QStringLiteral("chooseColour"));
    choose->setText(tr("Choose a Colour"));
    if (auto* button = editor.findChild<QAbstractButton*>()) {
        button->setAccessibleName(choose->text());
    }
    connect(choose, &QAction::triggered, this, [this, &editor, &spec] {
        const QColor now(editor.text());
        const QColor colour =
            QColorDialog::getColor(now.isValid() ? now : plainColour(), this, tr("Choose a Colour"));
        if (colour.isValid()) {
            propose(spec, colour.name().toStdString(), 0);
        }
    });
}

QColor SelectionPanel::plainColour() const {
    const std::shared_ptr<const Frame> frame = player_.frame();
    const std::size_t ball = pad_.ball().value_or(0);
    if (!frame || ball >= frame->positions.size()) {
        return theme::orange;
    }
    const std::vector<QRgb> colours = coloursOf(*frame, BallColouring::Plain, theme::windowStyle());
    return ball < colours.size() && colours[ball] != unseen
               ? colours[ball]
               : shadeOfBall(ball, frame->positions.size(), theme::windowStyle());
}

void SelectionPanel::showProblem(ParameterField& field, const QString& problem) {
    field.showProblem(problem);
    // Once the form has grown by it.
    QTimer::singleShot(0, &field, [this, &field] {
        fitHeight();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        area_->ensureVisible(0,
                             field.mapTo(field.window(), QPoint(0, field.height())).y() -
                                 area_->widget()->mapTo(window(), QPoint()).y(),
                             0, 4);
    });
}

void SelectionPanel::showValues(const std::vector<const Parameters*>& records) {
    const Parameters& first = *records.front();
    for (const auto& [name, field] : fields_) {
        const std::string& key = name;
        const Value& value = first.value(key);
        if (std::ranges::any_of(records,
                                [&](const Parameters* other) { return other->value(key) != value; })) {
            field->showBlank(tr("mixed"));
        } else if (!first.isSet(key)) {
            field->showBlank(translated(first.spec(key).whenUnset));
        } else {
            field->showValue(value);
        }
        field->showProblem({});
        field->setVisible(std::ranges::any_of(
            records, [&](const Parameters* one) { return one->spec(key).appliesTo(*one); }));
    }
}

void SelectionPanel::propose(const ParameterSpec& spec, const Value& value, int gesture) {
    const std::vector<const Parameters*> records = pad_.selectedRecords();
    // Leaving a field commits it, which may be after the selection has changed.
    if (records.empty() ||
        std::ranges::any_of(records, [this](auto* one) { return !tables_.contains(&one->table()); })) {
        return;
    }
    const auto* text = std::get_if<std::string>(&value);
    const bool unsets =
        !spec.whenUnset.empty() && text != nullptr && QString::fromStdString(*text).trimmed().isEmpty();
    if (const auto reason = unsets ? std::nullopt : objection(spec, value)) {
        showProblem(*fields_.at(spec.key),
                    spec.key == keys::arena::colour
                        ? tr("Give a name, such as red, or #rrggbb.")
                        : translated(spec.label) + u' ' + QString::fromStdString(*reason) + u'.');
        return;
    }
    pad_.setInSelection(spec.key, unsets ? std::nullopt : std::optional(value), translated(spec.label),
                        gesture);
    showValues(pad_.selectedRecords());
}

void SelectionPanel::switchFocus() {
    refresh();
    if (isAncestorOf(window_.focusWidget())) {
        scene_.setFocus(Qt::OtherFocusReason);
    } else if (auto* first = area_->findChild<QLineEdit*>()) {
        show();
        first->setFocus(Qt::TabFocusReason);
    }
}

void SelectionPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        for (QLineEdit* editor : area_->findChildren<QLineEdit*>()) {
            editor->setModified(false);
        }
        scene_.setFocus(Qt::OtherFocusReason);
        refresh();
    } else {
        Panel::keyPressEvent(event);
    }
}

} // namespace bouncelab
