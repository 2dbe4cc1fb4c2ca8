#include "ui/tools/aids/energy_bars.h"

#include "core/scenario/aid_keys.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

namespace bouncelab {

EnergyBars::EnergyBars(const Document& document, const Player& player)
    : document_(document), player_(player) {
    setObjectName(QStringLiteral("energyBars"));
    setAccessibleName(tr("Energy bars"));
    setToolTip(tr(
        "<p>Heat is what friction, damping and impacts have taken. A drive or a hand pays for its work, so "
        "its bar goes down, and the total stays level. A bar with a point is cut short.</p>"));
    setMinimumHeight(170);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    connect(&player, &Player::updated, this, &EnergyBars::refresh);
    connect(&player, &Player::cleared, this, [this] { range_ = {}; });
    connect(&document, &Document::changed, this, &EnergyBars::refresh, Qt::QueuedConnection);
}

EnergyBars::Bar EnergyBars::barOf(EnergyShares::Share share) const {
    const Scenario& scenario = document_.scenario();
    const std::optional<Census>& census = player_.frame()->census;
    const bool isOpen = scenario.interacts() && census && census->inside < scenario.bodyCount();
    const bool isDriven = scenario.model->abilities.drivePeriod(scenario.parameters) > 0;
    const std::array<Bar, 7> forms{{{tr("Kinetic"), theme::blue},
                                    {tr("Spin"), theme::sky},
                                    {tr("Gravitational"), theme::orange},
                                    {tr("Elastic"), theme::green},
                                    {tr("Waves"), theme::sky},
                                    {isOpen ? tr("Heat, or gone") : tr("Heat"), theme::vermilion},
                                    {isDriven ? tr("Drive") : tr("Hand"), theme::purple}}};
    Bar bar = forms.at(static_cast<std::size_t>(share.form));
    bar.value = share.value;
    return bar;
}

void EnergyBars::refresh() {
    const Scenario& scenario = document_.scenario();
    const auto energy = isVisible() && player_.frame()
                            ? energySharesOf(scenario, *player_.frame(), player_.recording())
                            : std::nullopt;
    if (!energy) {
        return;
    }
    if (const double zero = scenario.view.number(keys::view::heightZero);
        std::exchange(zero_, zero) != zero) {
        range_ = {};
    }
    const auto include = [this](double value) {
        range_ = {std::min(range_.low, value), std::max(range_.high, value)};
    };
    const bool isDriven = scenario.model->abilities.drivePeriod(scenario.parameters) > 0;
    bars_.clear();
    for (const EnergyShares::Share share : energy->shares) {
        bars_.push_back(barOf(share));
        // Under a drive the heat and the work grow without end.
        include(isDriven && share.form >= EnergyShares::Form::Heat ? 0 : share.value);
    }
    bars_.push_back({tr("Sum of all"), theme::text, energy->total});
    include(energy->total);
    include(isDriven ? -range_.high / 3 : 0);
    update();
}

void EnergyBars::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void EnergyBars::paintBar(QPainter& painter, const Bar& bar, const QRectF& lane, bool withNumber) const {
    const double span = range_.length() > 0 ? range_.length() : 1;
    const auto level = [&](double value) {
        return lane.bottom() - lane.height() * (value - range_.low) / span;
    };
    const double shown = std::clamp(bar.value, range_.low, range_.high);
    const double tip = level(shown);
    const double point = std::abs(bar.value - shown) > span / 1000 ? std::copysign(7.0, bar.value) : 0;
    const double left = lane.left() + 0.16 * lane.width();
    const double right = lane.right() - 0.16 * lane.width();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::shown(bar.colour));
    painter.drawPolygon(QPolygonF({{left, level(0)},
                                   {left, tip + point},
                                   {lane.center().x(), tip},
                                   {right, tip + point},
                                   {right, level(0)}}));
    painter.setPen(theme::shown(theme::text));
    if (withNumber) {
        const int digits = lane.width() > 28 ? 3 : 2;
        const double grain = std::pow(10.0, std::floor(std::log10(span)) - digits + 1);
        painter.setFont(theme::font(10));
        painter.drawText(QRectF(lane.center().x() - 40, std::min(tip, level(0)) - 15, 80, 14),
                         Qt::AlignCenter, displayNumber(std::round(bar.value / grain) * grain + 0.0, digits));
    }
    painter.save();
    painter.setFont(theme::font(12));
    painter.translate(lane.center().x(), lane.bottom() + 6);
    painter.rotate(-90);
    painter.drawText(QRectF(-200, -10, 200, 20), Qt::AlignRight | Qt::AlignVCenter, bar.name);
    painter.restore();
}

void EnergyBars::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty()) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    double names = 0;
    for (const Bar& bar : bars_) {
        names = std::max(names, QFontMetricsF(theme::font(12)).horizontalAdvance(bar.name));
    }
    const QRectF plot = QRectF(rect()).adjusted(0, 18, 0, -names - 8);
    for (const double value : {0.0, bars_.back().value}) {
        const double y =
            plot.bottom() - plot.height() * (value - range_.low) / std::max(range_.length(), 1e-300);
        painter.setPen(QPen(theme::shown(theme::faintText), 1, value == 0 ? Qt::SolidLine : Qt::DotLine));
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
    }
    QRectF lane(plot.topLeft(), QSizeF(plot.width() / static_cast<double>(bars_.size()), plot.height()));
    const bool withNumbers = !Secrets(document_.scenario()).any();
    for (const Bar& bar : bars_) {
        paintBar(painter, bar, lane, withNumbers);
        lane.translate(lane.width(), 0);
    }
}

} // namespace bouncelab
