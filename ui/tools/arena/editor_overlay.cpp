#include "ui/tools/arena/editor_overlay.h"

#include "core/base/errors.h"
#include "core/systems/arena/starts.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/editor_marks.h"
#include "ui/views/side/shape_painter.h"

#include <QPainter>

namespace bouncelab {
namespace {

/// Beyond this many pieces, what is not needed at once waits for the end of a drag.
constexpr std::size_t manyPieces = 1000;

} // namespace

EditorOverlay::EditorOverlay(ArenaEditor& editor, const Document& document, const Player& player)
    : QObject(&editor), editor_(editor), document_(document), player_(player) {}

void EditorOverlay::paint(QPainter& painter, const Viewport& viewport, bool onScreen) {
    const Sketchpad& pad = editor_.pad();
    if (!onScreen || !pad.isOpen()) {
        return;
    }
    const auto pointer = editor_.draws() ? editor_.pointer() : std::nullopt;
    const sketch::Pieces draft = pointer ? editor_.drafter().preview(*pointer) : sketch::Pieces();
    const bool dragging = editor_.selector().isDragging();
    const marks::Marker marker{painter, viewport};
    painter.save();
    paintStart(painter, viewport);
    if (dragging || !draft.empty() || (!player_.isPlaying() && player_.time() == 0)) {
        predict(draft);
        marker.forecast(forecast_);
    }
    paintChartedWall(painter, viewport);
    paintSelection(painter, viewport);
    paintFaults(painter, viewport);
    if (!dragging || pad.plan().pieces.size() <= manyPieces) {
        marker.gaps(pad.gaps());
    }
    if (pointer) {
        paintDraft(painter, viewport, draft);
    }
    painter.restore();
}

bool EditorOverlay::warns() const {
    return editor_.pad().isOpen() && !editor_.pad().faults().empty();
}

void EditorOverlay::predict(const sketch::Pieces& draft) {
    const Sketchpad& pad = editor_.pad();
    Basis basis{pad.parameters(), pad.plan().pieces.size() <= manyPieces ? draft : sketch::Pieces(),
                pad.ball().value_or(document_.scenario().followedBody())};
    if (basis == basis_) {
        return;
    }
    basis_ = basis;
    try {
        if (!basis.draft.empty()) {
            alterList(basis.parameters, keys::arena::pieces, [&](std::vector<Parameters>& records) {
                std::ranges::transform(draft, std::back_inserter(records), arena::recordOf);
            });
        }
        forecast_ = sketch::forecastOf(*document_.scenario().model, basis.parameters, basis.ball);
    } catch (const InputError&) {
        forecast_ = {}; // the draft is out of range, which placing it will say
    }
}

void EditorOverlay::paintStart(QPainter& painter, const Viewport& viewport) const {
    const Sketchpad& pad = editor_.pad();
    const marks::Marker marker{painter, viewport};
    const bool waiting = !player_.isPlaying() && player_.time() == 0;
    if (!waiting && editor_.mode() != sketch::Mode::Start && !pad.ball()) {
        return;
    }
    const arena::Starts starts(pad.parameters());
    if (starts.isRandom()) {
        marker.box(starts.rectangle(), theme::orange, !arena::collides(pad.parameters()));
    }
    const std::size_t listed = starts.listed();
    Drawing arrows;
    for (std::size_t ball = 0; ball < listed; ++ball) {
        if (const arena::Body& body = starts.traits(ball); listed <= manyPieces || ball == pad.ball()) {
            // Around balls that touch, and that show at their starts anyway, rings would only be a tangle.
            if (ball == pad.ball() || !waiting || body.radius * viewport.scale < 6) {
                marker.ring(body.position, body.radius, ball == pad.ball() ? theme::sky : theme::sceneFaint);
            }
            arrows.emplace_back(Arrow{body.position, body.position + body.velocity * sketch::arrowSeconds});
        }
    }
    paintDrawing(painter, viewport, arrows);
}

void EditorOverlay::paintChartedWall(QPainter& painter, const Viewport& viewport) const {
    const Scenario& scenario = document_.scenario();
    const sketch::Pieces& pieces = editor_.pad().plan().pieces;
    const auto isOpenForce = [&](const Chart& chart) {
        return chart.is(plot::Total::Force) && scenario.view.flag(chart.flag());
    };
    if (std::ranges::any_of(scenario.model->info.charts, isOpenForce) && scenario.interacts() &&
        pieces.size() <= manyPieces) {
        const WallGroup wall = scenario.chosenWall();
        for (const std::size_t index : wall.pieces) {
            if (index < pieces.size()) {
                marks::Marker{painter, viewport}.halo(pieces[index], theme::purple, 110);
            }
        }
    }
}

void EditorOverlay::paintSelection(QPainter& painter, const Viewport& viewport) const {
    const Sketchpad& pad = editor_.pad();
    const Selector& selector = editor_.selector();
    const marks::Marker marker{painter, viewport};
    const sketch::Indices& selection = pad.selection();
    for (const std::size_t index :
         std::span(selection).first(selection.size() <= manyPieces ? selection.size() : 0)) {
        marker.halo(pad.plan().pieces[index], theme::sky, 120);
    }
    if (editor_.mode() != sketch::Mode::Select) {
        return;
    }
    if (const auto piece = selector.visited(); piece && selection != sketch::Indices{*piece}) {
        marker.box(widened(pad.plan().boxes[*piece], 6 / viewport.scale), theme::yellow, false);
    }
    const std::vector<sketch::Handle> handles = selector.handles(1 / viewport.scale);
    if (std::ranges::any_of(handles, [](const sketch::Handle& one) { return one.side != Point{}; })) {
        marker.box(widened(pad.plan().boxOf(selection), Selector::margin(1 / viewport.scale)), theme::sky,
                   false);
    }
    for (std::size_t index = 0; index < handles.size(); ++index) {
        marker.handle(handles[index], pad.plan().pieces[handles[index].piece], index == selector.focus());
    }
    if (const auto handle = selector.throwHandle(1 / viewport.scale)) {
        marker.throwHandle(*handle);
    }
    if (const auto band = selector.band()) {
        marker.box(*band, theme::sky, true);
    }
    if (const auto snap = selector.snap()) {
        marker.snap(*snap);
    }
}

void EditorOverlay::paintDraft(QPainter& painter, const Viewport& viewport,
                               const sketch::Pieces& draft) const {
    const marks::Marker marker{painter, viewport};
    sketch::Snap aim = editor_.drafter().aim(*editor_.pointer());
    const std::vector<Point>& placed = editor_.drafter().draft().points();
    for (const sketch::Piece& piece : draft) {
        marker.preview(piece);
    }
    if (editor_.mode() == sketch::Mode::Start && !placed.empty()) {
        if (sketch::listsBalls(editor_.pad().parameters())) {
            paintDrawing(painter, viewport, {Arrow{placed.front(), aim.place}});
        } else {
            marker.box(joined(boxOf(placed.front()), aim.place), theme::orange, true);
        }
    }
    const Parameters& arena = editor_.pad().parameters();
    const bool addsBall = editor_.mode() == sketch::Mode::Start && placed.empty() &&
                          sketch::takesBalls(arena) &&
                          !sketch::listedBallAt(arena, aim.place, editor_.pointer()->reach());
    if (addsBall) {
        aim = editor_.drafter().seatFor(aim.place, *editor_.pointer());
        marker.ball(aim.place, sketch::radiusOf(sketch::nextBall(arena), arena), theme::sky);
    }
    for (const Point point :
         std::span(placed).first(editor_.mode() == sketch::Mode::Freehand ? 0 : placed.size())) {
        marker.dot(point, theme::sky);
    }
    marker.cursor(aim.place, editor_.followsKeys());
    marker.snap(aim);
}

void EditorOverlay::paintFaults(QPainter& painter, const Viewport& viewport) const {
    const Sketchpad& pad = editor_.pad();
    const std::vector<arena::Fault>& faults = pad.faults();
    if (faults.empty()) {
        return;
    }
    const marks::Marker marker{painter, viewport};
    for (const arena::Fault& fault : std::span(faults).first(std::min(faults.size(), manyPieces))) {
        if (fault.piece) {
            marker.halo(pad.plan().pieces[*fault.piece], theme::vermilion, 220);
        }
    }
    for (const arena::Body& ball : sketch::ballsAtFault(pad.parameters(), faults.front().problem)) {
        marker.ball(ball.position, ball.radius, theme::vermilion);
    }
    marker.warning(pad.faultText());
}

} // namespace bouncelab
