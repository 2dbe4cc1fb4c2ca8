#include "core/instruments/poincare/poincare.h"
#include "core/math/plane.h"
#include "ui/document/document.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/theme.h"
#include "ui_poincare_form.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// The section's own bounds, unless the orbits have all gathered on an attractor that would be lost in them.
Box frameOf(const Box& bounds, const std::optional<Box>& reached) {
    const auto isSmall = [](Interval part, Interval whole) {
        return part.length() < whole.length() / 2 && part.length() > whole.length() / 100;
    };
    if (!reached || !isSmall(reached->x, bounds.x) || !isSmall(reached->y, bounds.y)) {
        return bounds;
    }
    return {padded(reached->x, 0.1), padded(reached->y, 0.1)};
}

ChartSpec sectionChart(const PoincareAnalysis& analysis) {
    const QList<QRgb> palette{theme::text.rgb(),  theme::blue.rgb(),     theme::vermilion.rgb(),
                              theme::green.rgb(), theme::orange.rgb(),   theme::purple.rgb(),
                              theme::sky.rgb(),   qRgb(0xB4, 0xBC, 0xC8)};
    const std::size_t sea = palette.size() - 1;
    const std::vector<bool> chaotic = analysis.areChaotic();
    const std::vector<PointBatch> batches = analysis.points();
    // A strange attractor, with no island beside it, is itself the subject.
    const bool hasIslands =
        std::ranges::any_of(batches, [&](const PointBatch& batch) { return !chaotic[batch.orbit]; });
    std::vector<ScatterRaster::Dots> dots;
    std::optional<Box> reached;
    for (const PointBatch& batch : batches) {
        if (batch.orbit < analysis.firstAddedOrbit()) {
            reached = joined(reached.value_or(batch.extent), batch.extent);
        }
        dots.push_back({batch.points, batch.orbit >= analysis.firstAddedOrbit() ? 0
                                      : !chaotic[batch.orbit]                   ? 1 + batch.orbit % (sea - 1)
                                      : hasIslands                              ? sea
                                                                                : 1});
    }
    std::ranges::stable_partition(dots,
                                  [sea](const ScatterRaster::Dots& some) { return some.colour == sea; });
    const Section& section = analysis.section();
    const Box frame = frameOf(section.bounds(), reached);
    return {.x = axisOf(section.horizontal(), padded(frame.x)),
            .y = axisOf(section.vertical(), padded(frame.y)),
            .raster = std::make_shared<ScatterRaster>(std::move(dots), palette)};
}

QWidget* newSectionForm(Document& document) {
    auto* form = new QWidget;
    Ui::PoincareForm fields;
    fields.setupUi(form);
    QAbstractButton* clear = fields.clearOrbits;
    QObject::connect(clear, &QAbstractButton::clicked, &document, [&document] {
        document.edit(&Scenario::analysis,
                      document.scenario().analysis.with(keys::poincare::added, std::vector<double>()));
    });
    QObject::connect(&document, &Document::changed, clear, [&document, clear] {
        clear->setEnabled(!document.scenario().analysis.numbers(keys::poincare::added).empty());
    });
    return form;
}

} // namespace

InstrumentView poincareView() {
    return {.instrument = &poincareInstrument(),
            .chart =
                [](const Analysis& analysis, const Parameters* /*playing*/) {
                    return sectionChart(static_cast<const PoincareAnalysis&>(analysis));
                },
            .newForm = newSectionForm};
}

} // namespace bouncelab
