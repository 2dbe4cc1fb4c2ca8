#pragma once

#include "core/instruments/common/analysis.h"
#include "ui/views/charts/chart_spec.h"

class QWidget;

namespace bouncelab {

class Document;

/// How an instrument looks in the window, where plain dots over a row of its settings will not do.
struct InstrumentView {
    const Instrument* instrument;
    /// `playing` are the parameters in the scene, which the chart may mark; null for no mark.
    ChartSpec (*chart)(const Analysis&, const Parameters* playing);
    /// Fields that are named after a setting are bound to it.
    std::function<QWidget*(Document&)> newForm;

    /// A button beside the finding that opens more.
    struct Details {
        QString text;
        QString help;
        bool (*areThere)(const Analysis&);
        void (*show)(const Analysis&, QWidget* parent);
    };
    std::optional<Details> details;
};

} // namespace bouncelab
