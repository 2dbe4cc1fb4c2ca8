#include "ui/views/charts/gas_charts.h"

#include "core/run/gas_readings.h"
#include "core/run/pair_recorder.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <cmath>

namespace bouncelab {
namespace {

class GasCharts {
    Q_DECLARE_TR_FUNCTIONS(GasCharts)

public:
    GasCharts(const Scenario& scenario, const Recording& recording, const ChartAxis& time)
        : scenario_(scenario), abilities_(scenario.model->abilities), recording_(recording), time_(time) {}

    [[nodiscard]] ChartSpec energy() const {
        ChartSpec spec = chart(tr("Energy"), QString::fromStdString(scenario_.model->info.energyUnit),
                               {curve(GasKinetic, tr("Kinetic"), theme::blue),
                                curve(GasGravitational, tr("Gravitational"), theme::orange),
                                curve(GasTotal, tr("Total"), theme::text)});
        if (abilities_.drivePeriod(scenario_.parameters) > 0) {
            spec.series.push_back(curve(GasWork, tr("Work"), theme::purple));
        }
        if (abilities_.spins(scenario_.parameters)) {
            spec.series.push_back(curve(GasRotation, rotationName(), theme::green));
        }
        return spec;
    }

    [[nodiscard]] ChartSpec temperature() const {
        ChartSpec spec = chart(tr("Temperature kT"), tr("J"), {curve(GasTemperature)});
        const std::optional<double> cooling = abilities_.gasTheory(scenario_.parameters).cooling;
        if (!cooling) {
            return spec;
        }
        // It falls by decades, and leaves Haff's law only when it is far down.
        const std::span<const Point> read = spec.series.front().points;
        std::vector<Point> measured;
        std::vector<Point> haff;
        for (const auto [t, temperature] : read) {
            const double slowing = 1 + *cooling * std::sqrt(read.front().y) * t;
            measured.push_back({t, logDistance(temperature)});
            haff.push_back({t, logDistance(read.front().y / (slowing * slowing))});
        }
        spec.y.decades = true;
        spec.y.atLeast.reset();
        spec.series = {owning(std::move(measured), tr("Measured")),
                       owning(std::move(haff), tr("Haff's law"), theme::vermilion, Qt::DashLine)};
        return spec;
    }

    [[nodiscard]] ChartSpec pressure() const {
        ChartSpec spec = chart(withWindow(tr("Pressure")), tr("N/m"),
                               {owning(meansOf(recording_.gas[GasPressureSum]), tr("Measured"))});
        const GasTheory theory = abilities_.gasTheory(scenario_.parameters);
        const std::vector<Point> ideal = meansOf(recording_.gas[GasIdealPressureSum]);
        if (theory.pressureFactor) {
            std::vector<Point> dense = ideal;
            for (Point& point : dense) {
                point.y *= *theory.pressureFactor;
            }
            spec.series.push_back(owning(std::move(dense), tr("Henderson"), theme::vermilion, Qt::DashLine));
        }
        if (theory.hasIdealPressure) {
            spec.series.push_back(owning(ideal, tr("Ideal gas"), theme::green, Qt::DotLine));
        }
        return spec;
    }

    [[nodiscard]] ChartSpec force() const {
        return chart(withWindow(tr("Force")), tr("N"),
                     {owning(meansOf(recording_.impulse[0]), tr("Rightward")),
                      owning(meansOf(recording_.impulse[1]), tr("Upward"), theme::orange)});
    }

    [[nodiscard]] ChartSeries sizeOfForce() const {
        std::vector<Point> sizes = meansOf(recording_.impulse[0]);
        const std::vector<Point> upward = meansOf(recording_.impulse[1]);
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            sizes[i].y = std::hypot(sizes[i].y, upward[i].y);
        }
        return owning(std::move(sizes), {});
    }

    [[nodiscard]] ChartSpec spec(plot::Total plotted) const {
        switch (plotted) {
        case plot::Total::Energy:
            return energy();
        case plot::Total::Temperature:
            return temperature();
        case plot::Total::Pressure:
            return pressure();
        case plot::Total::Force:
            return force();
        case plot::Total::Displacement:
            return chart(tr("Mean square"), tr("m²"), {curve(GasDisplacement)});
        case plot::Total::AtHome:
            break;
        }
        ChartSpec spec = chart(tr("On starting side"), tr("%"), {curve(GasPercentAtHome)});
        spec.y.atLeast = {50, 100};
        return spec;
    }

    [[nodiscard]] ChartSeries curve(GasChannel channel, const QString& name = {},
                                    QColor colour = theme::blue) const {
        return {.name = name, .colour = colour, .points = recording_.gas[channel].points()};
    }

private:
    [[nodiscard]] ChartSpec chart(const QString& label, const QString& unit,
                                  std::vector<ChartSeries> series) const {
        return {.x = time_,
                .y = {.label = label, .unit = unit, .atLeast = Interval{}},
                .series = std::move(series)};
    }

    [[nodiscard]] static ChartSeries owning(std::vector<Point> points, const QString& name,
                                            QColor colour = theme::blue,
                                            Qt::PenStyle dashes = Qt::SolidLine) {
        ChartSeries series{.name = name, .colour = colour, .dashes = dashes};
        series.own(std::move(points));
        return series;
    }

    /// A whole number of periods of any drive, or the means would beat with it.
    [[nodiscard]] double window() const {
        const double usual = time_.range->high / 40;
        const double period = abilities_.drivePeriod(scenario_.parameters);
        return period > 0 && period < 2 * usual ? std::round(usual / period) * period : usual;
    }

    [[nodiscard]] QString withWindow(const QString& label) const {
        return tr("%1 over %2 s").arg(label, displayNumber(window(), 3));
    }

    [[nodiscard]] std::vector<Point> meansOf(const Curve& integral) const {
        return windowMeans(integral.points(), window());
    }

    const Scenario& scenario_;
    const Abilities& abilities_;
    const Recording& recording_;
    const ChartAxis& time_;
};

} // namespace

ChartSpec totalChart(plot::Total plotted, const RunData& run, const ChartAxis& time) {
    return GasCharts(run.scenario, run.recording, time).spec(plotted);
}

ChartSeries comparedTotal(plot::Total plotted, const Scenario& scenario, const Recording& recording,
                          const ChartAxis& time) {
    const GasCharts charts(scenario, recording, time);
    return plotted == plot::Total::Energy  ? charts.curve(GasTotal)
           : plotted == plot::Total::Force ? charts.sizeOfForce()
                                           : charts.spec(plotted).series.front();
}

QString wallName(const WallGroup& wall) {
    const QString key = QString::fromStdString(wall.key).left(60).simplified();
    return wall.isNamed ? key : GasCharts::tr("piece %1").arg(key);
}

QString rotationName() {
    return GasCharts::tr("Spin's part of kinetic");
}

} // namespace bouncelab
