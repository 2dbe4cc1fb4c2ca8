#include "ui/tools/timeline/pin_menu.h"

#include "ui/document/document.h"
#include "ui/views/charts/run_names.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"

namespace bouncelab {
namespace {

std::size_t placeOfPresentRun(const Scenario& scenario) {
    const auto found = std::ranges::find_if(
        scenario.pinned, [&](auto& run) { return sameInEffect(run, scenario.parameters); });
    return static_cast<std::size_t>(found - scenario.pinned.begin());
}

} // namespace

PinMenu::PinMenu(Document& document, QWidget* window) : QMenu(tr("&Unpin"), window), document_(document) {
    setObjectName(QStringLiteral("unpin"));
    pin_ = newAction(this,
                     {"pin",
                      tr("Pin &Run"),
                      "pin",
                      {Qt::Key_P},
                      tr("Keep this run on the charts, to compare it with the next")},
                     [this] { togglePin(); });
    pin_->setCheckable(true);
    pin_->setIconVisibleInMenu(false);
    connect(&document, &Document::changed, this, &PinMenu::refresh);
    connect(this, &QMenu::aboutToShow, this, [this] {
        clear();
        const QStringList names = runNames(document_.scenario());
        for (std::size_t index = 0; index < document_.scenario().pinned.size(); ++index) {
            connect(addAction(names[static_cast<qsizetype>(index) + 1]), &QAction::triggered, this,
                    [this, index] { unpin(index); });
        }
        addSeparator();
        connect(addAction(tr("&All")), &QAction::triggered, this, [this] { document_.setPinned({}); });
    });
    refresh();
}

void PinMenu::togglePin() {
    const Scenario& scenario = document_.scenario();
    if (const std::size_t place = placeOfPresentRun(scenario); place < scenario.pinned.size()) {
        unpin(place);
    } else if (scenario.pinned.size() == Scenario::mostPinned) {
        announce(parentWidget(),
                 tr("%1 runs are pinned already. Unpin one in the Charts menu.").arg(Scenario::mostPinned));
        refresh();
    } else {
        std::vector<Parameters> pinned = scenario.pinned;
        pinned.push_back(scenario.parameters);
        document_.setPinned(std::move(pinned));
        announce(parentWidget(), tr("Pinned. Now change a value, and the charts show both runs."));
    }
}

void PinMenu::unpin(std::size_t index) {
    std::vector<Parameters> pinned = document_.scenario().pinned;
    if (index < pinned.size()) {
        pinned.erase(pinned.begin() + static_cast<std::ptrdiff_t>(index));
        document_.setPinned(std::move(pinned));
    }
}

void PinMenu::refresh() {
    const Scenario& scenario = document_.scenario();
    pin_->setChecked(placeOfPresentRun(scenario) < scenario.pinned.size());
    menuAction()->setEnabled(!scenario.pinned.empty());
}

} // namespace bouncelab
