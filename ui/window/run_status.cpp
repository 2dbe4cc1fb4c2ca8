#include "ui/window/run_status.h"

#include "core/engine/throws.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/charts/run_names.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/elision.h"
#include "ui/widgets/style/phrase.h"

#include <QLabel>

namespace bouncelab {

RunStatus::RunStatus(const Document& document, const Player& player, QWidget* parent)
    : QStatusBar(parent), document_(document), player_(player), counts_(new ElidedLabel),
      slowed_(new QLabel) {
    counts_->setObjectName(QStringLiteral("counts"));
    counts_->setProperty("role", "faint");
    counts_->setIndent(6);
    slowed_->setObjectName(QStringLiteral("slowed"));
    slowed_->setProperty("role", "problem");
    addWidget(counts_, 1);
    addPermanentWidget(slowed_);
    connect(&player, &Player::playingChanged, this, &RunStatus::refresh);
    connect(&player, &Player::updated, this, [this] {
        constexpr qint64 readableMilliseconds = 250;
        if (!player_.isPlaying() || player_.time() == 0 || sinceRefresh_.elapsed() > readableMilliseconds) {
            refresh();
        }
    });
    refresh();
}

void RunStatus::refresh() {
    sinceRefresh_.start();
    const Scenario& scenario = document_.scenario();
    QStringList parts{translated(scenario.model->info.title)};
    if (scenario.bodyCount() > 1 && !Secrets(scenario).hides(scenario.model->info.ensembleKey)) {
        parts << tr("%1 balls").arg(groupedDigits(scenario.bodyCount()));
    }
    if (scenario.model->info.hasOwnEvents()) {
        parts << (player_.eventCount() == 1 ? tr("1 event")
                                            : tr("%1 events").arg(groupedDigits(player_.eventCount())));
    }
    std::vector<double> throws;
    std::ranges::transform(throwsOf(scenario.parameters), std::back_inserter(throws), &Throw::t);
    for (const auto& [words, times] :
         {std::pair{tr("reversed at %1"), document_.reversals()}, {tr("thrown at %1"), throws}}) {
        constexpr std::size_t mostNamed = 3;
        QStringList named;
        for (const double t : std::span(times).first(std::min(times.size(), mostNamed))) {
            named << tr("%1 s").arg(displayNumber(t));
        }
        if (times.size() > mostNamed) {
            named << tr("and %1 more").arg(times.size() - mostNamed);
        }
        if (!times.empty()) {
            parts << words.arg(named.join(QStringLiteral(", ")));
        }
    }
    const auto& horizon = player_.recording().trustHorizon;
    if (horizon) {
        parts << trustSentence(*horizon, scenario);
    }
    counts_->setToolTip(
        horizon ? QStringLiteral("<p>%1</p><p>%2</p>")
                      .arg(parts.back(), tr("Chaos magnifies rounding error like any other difference. A "
                                            "higher precision in the form moves the horizon later."))
                : QString());
    counts_->setText(parts.join(QStringLiteral("  ·  ")));
    slowed_->setText(delay());
}

QString RunStatus::delay() const {
    const auto at = player_.workingAt();
    if (at && player_.destination() && *at > *player_.destination()) {
        return tr("Working… the curves have reached %1 s. Reset stops it.").arg(displayNumber(*at));
    }
    if (at && player_.destination()) {
        return tr("Working… at %1 s, on the way to %2 s. Reset stops it.")
            .arg(displayNumber(*at), displayNumber(*player_.destination()));
    }
    if (const auto speed = player_.slowedTo()) {
        return tr("Behind: time runs at %1× instead of %2×, as the computer cannot keep up")
            .arg(displayNumber(*speed, 2),
                 displayNumber(document_.scenario().view.number(keys::view::speed)));
    }
    if (!at) {
        return {};
    }
    return (player_.isPlaying() ? tr("Working… now at %1 s. Reset stops it.")
                                : tr("Paused between two frames, at %1 s."))
        .arg(displayNumber(*at));
}

} // namespace bouncelab
