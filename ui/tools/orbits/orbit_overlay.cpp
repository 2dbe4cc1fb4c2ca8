#include "ui/tools/orbits/orbit_overlay.h"

#include "core/orbits/orbit_choice.h"
#include "ui/document/document.h"
#include "ui/tools/orbits/orbit_painter.h"

#include <QLineF>

namespace bouncelab {

OrbitOverlay::OrbitOverlay(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::replaced, this, [this] { parameters_.reset(); });
    connect(&document, &Document::changed, this, &OrbitOverlay::followDocument);
    followDocument();
}

void OrbitOverlay::followDocument() {
    const Scenario& scenario = document_.scenario();
    const bool replaced = !parameters_;
    const bool newMotion = parameters_ != scenario.parameters;
    if (newMotion) {
        parameters_ = scenario.parameters;
        finder_ = scenario.model->abilities.orbitFinder(scenario.parameters);
        emit motionChanged();
    }
    const bool toggled = std::exchange(open_, finder_ && scenario.view.flag(keys::view::orbitTool)) != open_;
    const OrbitChoice before = std::exchange(choice_, chosenOrbit(scenario.view));
    if (!newMotion && !toggled && before == choice_) {
        return;
    }
    rebuild(newMotion || toggled || before.family != choice_.family);
    // Balls that are put on an orbit of this family bring the tool with them, or it would speak of another.
    if (const auto end =
            orbit_ && !replaced && (newMotion || toggled) ? finder_->endOfStart(family()) : std::nullopt) {
        moveEnd(*end);
    }
    emit changed();
}

void OrbitOverlay::rebuild(bool newFamily) {
    obstacle_ = open_ ? finder_->obstacle(family()) : std::nullopt;
    const bool possible = open_ && !obstacle_;
    orbit_ = possible ? finder_->orbit(choice_) : std::nullopt;
    if (!newFamily) {
        return;
    }
    stableEnds_ =
        possible && family() != OrbitFamily::Found ? finder_->stableEnds(family()) : std::vector<Interval>();
    limits_.clear();
    for (const Interval& range : stableEnds_) {
        for (const double end : {range.low, range.high}) {
            // A range may also end just because the family does.
            if (const auto edge = finder_->orbit({family(), end});
                edge && edge->choice.end == end && std::abs(edge->multipliers.sum) > 2 - 1e-6) {
                limits_.push_back(edge->endPoint);
            }
        }
    }
}

void OrbitOverlay::choose(const OrbitChoice& choice) {
    document_.edit(&Scenario::view, withOrbit(document_.scenario().view, choice));
}

void OrbitOverlay::moveEnd(double end) {
    if (orbit_) {
        choose(finder_->moved(*orbit_, end).choice);
    }
}

void OrbitOverlay::paint(QPainter& painter, const Viewport& viewport, bool onScreen) {
    if (orbit_) {
        for (const Point limit : limits_) {
            paintStabilityLimit(painter, viewport, limit);
        }
        paintOrbit(painter, viewport, *orbit_);
        if (onScreen) {
            paintOrbitHandle(painter, viewport, *orbit_);
        }
    }
}

bool OrbitOverlay::hasHandleAt(QPointF pixel, const Viewport& viewport) const {
    return orbit_ && QLineF(pixel, orbitHandle(viewport, *orbit_)).length() <= 12;
}

void OrbitOverlay::startDrag(QPointF pixel, const Viewport& viewport) {
    grip_ = orbit_ ? viewport.pixel(orbit_->endPoint) - pixel : QPointF();
}

void OrbitOverlay::dragTo(QPointF pixel, const Viewport& viewport) {
    if (orbit_) {
        // To a round number of about a pixel, so that the field shows a value that one could have typed.
        const double perMetre = std::pow(10, std::ceil(std::log10(viewport.scale)));
        moveEnd(std::round(finder_->endNear(family(), viewport.metres(pixel + grip_)) * perMetre) / perMetre);
    }
}

} // namespace bouncelab
