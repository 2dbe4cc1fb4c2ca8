#include "ui/tools/orbits/orbit_panel.h"

#include "core/orbits/orbit_choice.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/view_switch.h"
#include "ui/tools/orbits/orbit_overlay.h"
#include "ui/tools/orbits/orbit_text.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/phrase.h"
#include "ui_orbit_form.h"

#include <QMainWindow>
#include <QScopedValueRollback>
#include <QTimer>

namespace bouncelab {

OrbitPanel::OrbitPanel(QMainWindow& window, Document& document, Player& player)
    : Panel(QStringLiteral("orbitPanel"), tr("Periodic orbits"), &window), window_(window),
      document_(document), player_(player), tool_(new OrbitOverlay(document, this)),
      switch_(newViewSwitch(this, document, keys::view::orbitTool, nullptr, {Qt::Key_O})),
      form_(std::make_unique<Ui::OrbitForm>()) {
    setWidget(new QWidget);
    form_->setupUi(widget());
    form_->orbitEnd->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 8 + 6);
    form_->orbitBounces->setMaximum(static_cast<int>(mostOrbitBounces));
    for (const Choice& family : document.scenario().view.spec(keys::view::orbit).choices) {
        form_->orbitFamily->addItem(translated(family.label), QString::fromStdString(family.key));
    }
    leaveShortcutsToTheWindow(*form_->orbitBounces->findChild<QLineEdit*>());

    connect(form_->orbitFamily, &QComboBox::activated, this, [this] {
        document_.setView(keys::view::orbit, form_->orbitFamily->currentData().toString().toStdString());
    });
    connect(form_->orbitEnd, &NumberField::committed, this, &OrbitPanel::takeEnd);
    connect(form_->orbitEnd, &NumberField::cancelled, this, &OrbitPanel::refresh);
    connect(form_->launchOrbit, &QPushButton::clicked, this, &OrbitPanel::launch);
    connect(form_->orbitRemedy, &QPushButton::clicked, this,
            [this] { document_.edit(&Scenario::parameters, Parameters(*tool_->obstacle()->remedy)); });
    connect(form_->findOrbits, &QPushButton::clicked, this, &OrbitPanel::search);
    connect(form_->foundOrbits, &QComboBox::activated, this,
            [this](int row) { tool_->choose(found_.at(row).choice); });
    connect(this, &Panel::closedByUser, this, [this] { document_.setView(keys::view::orbitTool, false); });
    connect(tool_, &OrbitOverlay::changed, this, &OrbitPanel::refresh);
    connect(tool_, &OrbitOverlay::motionChanged, this, [this] {
        if (!launching_) {
            list({}, {});
        }
    });
    list({}, {});
    arrange();
    // The scenario, and not the remembered layout, says whether the tool is open.
    QTimer::singleShot(0, this, &OrbitPanel::refresh);
}

OrbitPanel::~OrbitPanel() = default;

void OrbitPanel::arrange() {
    setFloating(false);
    window_.addDockWidget(Qt::BottomDockWidgetArea, this, Qt::Vertical);
    hide();
    refresh();
}

void OrbitPanel::refresh() {
    const std::optional<PeriodicOrbit>& orbit = tool_->orbit();
    const std::optional<Advice>& obstacle = tool_->obstacle();
    switch_->setVisible(tool_->finder() != nullptr);
    form_->orbitFamily->setCurrentIndex(static_cast<int>(tool_->family()));
    form_->orbitEndLabel->setText(OrbitText::endLabel(tool_->family()));
    form_->orbitEnd->setAccessibleName(form_->orbitEndLabel->text());
    form_->orbitEnd->setFaulty(false);
    form_->orbitEnd->setNumber(orbit ? orbit->choice.end : 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{form_->orbitEndLabel, form_->orbitEnd,
                                                           form_->orbitEndUnit, form_->launchOrbit}) {
        widget->setVisible(orbit.has_value());
    }
    form_->orbitRemedy->setVisible(obstacle && obstacle->remedy);
    form_->orbitRemedy->setText(obstacle ? QString::fromStdString(obstacle->remedyLabel) : QString());
    form_->findOrbits->setEnabled(tool_->isOpen() && !tool_->finder()->obstacle(OrbitFamily::Found));
    const auto listed = std::ranges::find(found_, chosenOrbit(document_.scenario().view).state,
                                          [](const PeriodicOrbit& found) { return found.choice.state; });
    form_->foundOrbits->setCurrentIndex(listed == found_.end() ? -1
                                                               : static_cast<int>(listed - found_.begin()));
    describe();

    const bool opening = tool_->isOpen() && isHidden();
    if (tool_->isOpen()) {
        open();
    } else {
        hide();
    }
    if (opening) {
        window_.resizeDocks({this}, {sizeHint().height()}, Qt::Vertical);
    }
}

void OrbitPanel::describe() {
    if (const auto& orbit = tool_->orbit()) {
        form_->orbitVerdict->setText(OrbitText::verdict(*orbit));
        form_->orbitDetails->setText(OrbitText::details(*orbit, tool_->stableEnds()));
    } else if (const auto& obstacle = tool_->obstacle()) {
        form_->orbitVerdict->setText(tr("There is no such orbit here."));
        form_->orbitDetails->setText(QString::fromStdString(obstacle->message));
    } else {
        const bool lost = !document_.scenario().view.numbers(keys::view::foundOrbit).empty();
        form_->orbitVerdict->setText(lost ? tr("The orbit found earlier does not exist with these values.")
                                          : tr("No orbit has been found yet."));
        form_->orbitDetails->setText(tr("Choose a number of bounces and press Find Orbits."));
    }
}

void OrbitPanel::takeEnd() {
    const std::optional<double> end = form_->orbitEnd->number();
    if (!end) {
        form_->orbitEnd->setFaulty(true);
        form_->orbitDetails->setText(tr("The end point must be a number, in metres. Esc takes it back."));
        return;
    }
    tool_->moveEnd(*end);
    refresh();
    if (const auto& orbit = tool_->orbit();
        orbit && std::abs(orbit->choice.end - *end) > 1e-9 * std::abs(*end)) {
        announce(this, tr("This orbit does not reach %1 m; its end point is at %2 m.")
                           .arg(displayNumber(*end), displayNumber(orbit->choice.end)));
    }
}

void OrbitPanel::launch() {
    const auto& orbit = tool_->orbit();
    const std::optional<Parameters> start = orbit ? tool_->finder()->launch(*orbit) : std::nullopt;
    if (!start) {
        announce(this,
                 tr("The balls were not launched: this orbit is beyond the limits of the start's values."));
        return;
    }
    const QScopedValueRollback keepList(launching_, true);
    document_.edit(&Scenario::parameters, *start);
    player_.reset();
    player_.setPlaying(true);
}

void OrbitPanel::search() {
    if (!player_.frame()) {
        list({}, tr("The run has not started yet. Try again in a moment."));
        return;
    }
    list({}, tr("Searching…"));
    const int bounces = form_->orbitBounces->value();
    const auto work = [this, bounces, finder = tool_->finder(), state = player_.frame()->followed.state] {
        return [this, orbits = finder->search(state, bounces)] {
            list(orbits, tr("None found near this path. Try another number, or a higher start."));
            if (!orbits.empty()) {
                tool_->choose(orbits.front().choice);
                refresh(); // it may have been the chosen one already
            }
        };
    };
    searcher_.start(work, [this](const std::exception& error) { list({}, causeOf(error)); });
}

void OrbitPanel::list(std::vector<PeriodicOrbit> orbits, const QString& status) {
    searcher_.cancel(); // a search that was overtaken
    found_ = std::move(orbits);
    form_->foundOrbits->clear();
    for (const PeriodicOrbit& orbit : found_) {
        form_->foundOrbits->addItem(tr("%1 of %2: %3")
                                        .arg(form_->foundOrbits->count() + 1)
                                        .arg(found_.size())
                                        .arg(OrbitText::summary(orbit)));
    }
    form_->foundOrbits->setPlaceholderText(tr("Orbits found: %1").arg(found_.size()));
    form_->foundOrbits->setVisible(!found_.empty());
    form_->searchStatus->setVisible(found_.empty());
    form_->searchStatus->setText(status);
}

} // namespace bouncelab
