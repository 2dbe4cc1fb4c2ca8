#include "ui/tools/aids/aid_column.h"

#include "core/run/swings.h"
#include "core/scenario/aid_keys.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/aids/energy_bars.h"
#include "ui/tools/aids/stopwatch.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/tool_buttons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace bouncelab {

AidColumn::AidColumn(Document& document, const Player& player)
    : document_(document), player_(player), swing_(new QLabel) {
    setObjectName(QStringLiteral("aidColumn"));
    setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 25);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 2, 4, 6);
    swing_->setObjectName(QStringLiteral("swingReadout"));
    swing_->setWordWrap(true);
    swing_->setAlignment(Qt::AlignTop);
    swing_->setFixedHeight(4 * fontMetrics().lineSpacing());
    swing_->setToolTip(
        tr("<p>Of the height, over the latest whole cycle. The amplitude is half the way from the "
           "lowest point to the highest.</p>"));
    auto* stopwatch = new Stopwatch(player);
    addSection(keys::view::stopwatch, tr("Stopwatch"), {stopwatch});
    addSection(keys::view::swingReadout, tr("Swing"), {swing_});
    addSection(keys::view::strobe, tr("Strobe"), {newField(keys::view::strobeInterval)});
    addSection(keys::view::energyBars, {},
               {new EnergyBars(document, player), newField(keys::view::heightZero)}, 1);
    column->addStretch();

    connect(&document, &Document::replaced, stopwatch, &Stopwatch::reset);
    connect(&document, &Document::changed, this, &AidColumn::followDocument);
    connect(&player, &Player::playingChanged, this, &AidColumn::readSwing);
    connect(&player, &Player::updated, this, [this] {
        constexpr qint64 readableMilliseconds = 200;
        if (!player_.isPlaying() || !sinceSwing_.isValid() || sinceSwing_.elapsed() > readableMilliseconds) {
            readSwing();
        }
    });
    followDocument();
}

QWidget* AidColumn::newField(NumberKey key) {
    auto* field = new ParameterField;
    field->setObjectName(QString::fromStdString(key));
    new FormBinder(*field, document_, &Scenario::view);
    field->tighten();
    return field;
}

void AidColumn::addSection(FlagKey flag, const QString& title, const QList<QWidget*>& widgets, int stretch) {
    auto* box = new QWidget;
    auto* rows = new QVBoxLayout(box);
    rows->setContentsMargins({});
    rows->setSpacing(2);
    auto* heading = new QLabel(title);
    heading->setProperty("role", "heading");
    auto* top = new QHBoxLayout;
    top->addWidget(heading, 1);
    top->addWidget(newToolButton(
        newAction(box, {"closeAid", tr("Close"), "close"}, [this, flag] { document_.setView(flag, false); }),
        14));
    rows->addLayout(top);
    for (QWidget* widget : widgets) {
        rows->addWidget(widget);
    }
    static_cast<QVBoxLayout*>(layout())->addWidget(box, stretch);
    sections_.push_back({flag, box, heading});
}

void AidColumn::followDocument() {
    const Scenario& scenario = document_.scenario();
    const bool hasSecrets = Secrets(scenario).any();
    bool any = false;
    for (const Section& section : sections_) {
        const bool isOn =
            scenario.view.flag(section.flag) && !(hasSecrets && section.flag == keys::view::swingReadout);
        section.box->setVisible(isOn);
        any = any || isOn;
    }
    const QString whose = scenario.interacts()       ? tr("Energy of all")
                          : scenario.bodyCount() > 1 ? tr("Ball %1").arg(scenario.followedBody())
                                                     : tr("Energy");
    sections_.back().heading->setText(
        withUnit(whose, hasSecrets ? QString() : QString::fromStdString(scenario.model->info.energyUnit)));
    setVisible(any);
    readSwing();
}

void AidColumn::readSwing() {
    if (!swing_->isVisibleTo(window())) {
        return;
    }
    sinceSwing_.start();
    const Model& model = *document_.scenario().model;
    TurnFinder finder(model, model.info.heightColumn);
    const auto& samples = player_.recording().body.recent;
    const auto end = std::ranges::upper_bound(samples, player_.time(), {}, &Sample::t);
    std::for_each(samples.begin(), end, [&](const Sample& sample) { finder.add(sample); });
    const std::vector<Turn> latestFirst(finder.turns().rbegin(), finder.turns().rend());
    const std::optional<Swing> swing = firstSwing(latestFirst);
    // A ball that has come to rest turns no more.
    if (!swing || player_.time() - latestFirst.front().t > 2 * swing->period) {
        swing_->setText(swing ? tr("The ball swings no more.") : tr("There is no whole cycle yet."));
        return;
    }
    const QString words = swing->isSteady
                              ? tr("Period %1 s\nAmplitude %2 m")
                              : tr("Last cycle %1 s\nAmplitude %2 m\nThe cycles do not repeat, so far.");
    swing_->setText(words.arg(displayNumber(swing->period), displayNumber(swing->amplitude)));
}

} // namespace bouncelab
