#include "ui/tools/playback/reversal.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/widgets/actions.h"

#include <QAction>

namespace bouncelab {
namespace {

void reverseAt(Document& document, double t) {
    const Scenario& scenario = document.scenario();
    const NumbersKey key = scenario.model->info.reversalsKey;
    std::optional<Parameters> reversed = scenario.model->abilities.reversedAt(scenario.parameters, t);
    if (!reversed) {
        return;
    }
    // Two at one moment cancel.
    if (std::ranges::count(document.reversals(), t) > 0) {
        std::vector<double> times = reversed->numbers(key);
        std::erase(times, t);
        reversed->set(key, times);
    }
    document.edit(&Scenario::parameters, *reversed, 0, ReversalActions::tr("Reverse All Velocities"));
}

} // namespace

ReversalActions::ReversalActions(QObject* owner, Document& document, const Player& player)
    : reverse(newAction(owner,
                        {"reverse",
                         tr("Reverse All V&elocities"),
                         "reverse",
                         {Qt::SHIFT | Qt::Key_R},
                         tr("Turn every velocity and spin round, now")},
                        [&] { reverseAt(document, player.destination().value_or(player.time())); })),
      remove(newAction(owner, {"removeReversals", tr("Re&move the Reversals")}, [&document] {
          const Scenario& scenario = document.scenario();
          document.edit(&Scenario::parameters,
                        scenario.parameters.with(scenario.model->info.reversalsKey, std::vector<double>()), 0,
                        tr("Remove the Reversals"));
      })) {
    reverse->setIconText(tr("Reverse"));
    const auto offer = [*this, &document] {
        const Scenario& scenario = document.scenario();
        reverse->setVisible(scenario.model->abilities.reversedAt(scenario.parameters, 0).has_value());
        remove->setVisible(!document.reversals().empty());
    };
    QObject::connect(&document, &Document::changed, reverse, offer);
    offer();
}

} // namespace bouncelab
