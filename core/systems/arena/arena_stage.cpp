#include "core/systems/arena/arena_stage.h"

#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/event_kind.h"
#include "core/systems/arena/starts.h"
#include "core/systems/arena/world.h"

namespace bouncelab::arena {
namespace {

Interval commonPart(Interval a, Interval b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

/// How far over the start the lightest listed ball would rise with the energy of them all.
double riseOfLightest(const Starts& starts, const World& world) {
    double moment = 0; // the energy over gravity
    double lightest = HUGE_VAL;
    for (std::size_t ball = 0; ball < starts.listed(); ++ball) {
        const Body& body = starts.traits(ball);
        const double drop = std::max(0.0, body.position.y - body.radius - world.box.y.low);
        moment += body.mass * (drop + dot(body.velocity, body.velocity) / (2 * world.gravity));
        lightest = std::min(lightest, body.mass);
    }
    return moment / lightest - std::max(0.0, starts.box().y.high - world.box.y.low);
}

/// Holds the pieces, the start, and the greatest height that the balls' energy allows where nothing is over
/// them.
Box sceneOf(const Parameters& parameters, const World& world) {
    const Starts starts(parameters);
    Box box = joined(world.box, widened(starts.box(), starts.largestRadius()));
    if (world.gravity > 0 && starts.box().y.high >= world.box.y.high) {
        const double thrown = std::pow(starts.greatestSpeed(), 2) / (2 * world.gravity);
        box.y.high +=
            std::min(collides(parameters) ? std::max(thrown, riseOfLightest(starts, world)) : thrown,
                     2 * std::max(box.x.length(), box.y.length()));
    }
    box = {world.wrap.x > 0 ? Interval{0, world.wrap.x} : box.x,
           world.wrap.y > 0 ? Interval{0, world.wrap.y} : box.y};
    const double size = std::max(box.x.length(), box.y.length());
    const double least = size > world.tolerance.size * 1e-9 ? size / 8 : world.tolerance.size;
    return widened(box, Point{std::max(least - box.x.length(), size / 100) / 2,
                              std::max(least - box.y.length(), size / 100) / 2});
}

class ArenaStage final : public Stage {
public:
    explicit ArenaStage(const Parameters& parameters) : pieces_(piecesOf(parameters)) {
        const auto world = worldOf(parameters);
        bounds_ = sceneOf(parameters, *world);
        wrap_ = world->wrap;
        for (std::size_t index = 0; const Piece& piece : pieces_) {
            boxes_.push_back(piece.box());
            if (piece.isExit) {
                exits_.push_back({index, piece.name, boxes_.back()});
            }
            ++index;
        }
        describeBalls(parameters, *world);
    }

    [[nodiscard]] Box bounds() const override { return bounds_; }
    [[nodiscard]] std::span<const double> ballRadii() const override { return radii_; }
    [[nodiscard]] std::span<const double> ballInertias() const override { return inertias_; }
    [[nodiscard]] std::span<const std::string> ballColours() const override { return colours_; }
    [[nodiscard]] double highSpeed() const override { return highSpeed_; }
    [[nodiscard]] Point period() const override { return wrap_; }
    [[nodiscard]] std::span<const ExitPlace> exits() const override { return exits_; }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& options) const override {
        const Box visible = options.visible.x.length() > 0 ? options.visible : bounds_;
        const Box cell{wrap_.x > 0 ? Interval{0, wrap_.x} : visible.x,
                       wrap_.y > 0 ? Interval{0, wrap_.y} : visible.y};
        Drawing drawing;
        if (wrap_ != Point()) {
            drawing.emplace_back(Path{cornersOf(cell), Ink::Interior});
            drawing.emplace_back(
                Path{cornersOf({wrap_.x > 0 ? cell.x : widened(visible, visible.x.length()).x,
                                wrap_.y > 0 ? cell.y : widened(visible, visible.y.length()).y}),
                     Ink::Guide});
        }
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            const Point sway =
                piece.shakes() ? Shake{piece.shake, piece.frequency}.at({world.time()}).position : Point();
            for (const double x : imageShifts(boxes_[index].x, wrap_.x)) {
                for (const double y : imageShifts(boxes_[index].y, wrap_.y)) {
                    if (const Point shift = sway + Point{x, y};
                        overlap(shifted(boxes_[index], shift), visible)) {
                        const Box wanted = x == 0 && y == 0 ? visible
                                                            : Box{commonPart(visible.x, cell.x),
                                                                  commonPart(visible.y, cell.y)};
                        drawPiece(piece, shift, shifted(wanted, -shift), visible.x.length(), drawing);
                    }
                }
            }
        }
        return drawing;
    }

    [[nodiscard]] std::vector<Point> marks(const Event& event) const override {
        return is(event, EventKind::Bounce) && radii_.empty()
                   ? std::vector<Point>{{event.after.state[0], event.after.state[1]}}
                   : std::vector<Point>();
    }

private:
    void describeBalls(const Parameters& parameters, const World& world) {
        const Starts starts(parameters);
        if (starts.largestRadius() > 0) {
            std::ranges::transform(starts.allTraits(), std::back_inserter(radii_), &Body::radius);
        }
        if (anySpins(parameters)) {
            std::ranges::transform(starts.allTraits(), std::back_inserter(inertias_), &Body::inertia);
        }
        for (const Parameters& body : parameters.records(keys::arena::bodies).first(starts.listed())) {
            colours_.push_back(body.text(keys::arena::colour));
        }
        while (!colours_.empty() && colours_.back().empty()) {
            colours_.pop_back();
        }
        // A bounce can add twice the speed of a shaking piece. Collisions share the energy out, and by
        // Maxwell's law 98% of a gas is then slower than twice its root mean square speed.
        const double drop = std::max(0.0, starts.box().y.high - bounds_.y.low);
        const double thrown = starts.greatestSpeed() + 2 * world.shakeSpeed;
        const double shared = collides(parameters) && starts.isRandom() ? 2 : 1;
        highSpeed_ = std::sqrt(std::pow(shared * thrown, 2) + 2 * world.gravity * drop);
    }

    /// A piece is drawn where it is, and wherever else it reaches into the first cell.
    static std::vector<double> imageShifts(Interval extent, double period) {
        constexpr std::size_t mostImages = 16;
        std::vector<double> shifts{0};
        for (double n = period > 0 ? std::floor(-extent.high / period) + 1 : HUGE_VAL;
             extent.low + n * period < period && shifts.size() < mostImages; ++n) {
            if (n != 0) {
                shifts.push_back(n * period);
            }
        }
        return shifts;
    }

    /// `visible` is in the piece's own frame; `width` is the whole view's.
    static void drawPiece(const Piece& piece, Point shift, const Box& visible, double width,
                          Drawing& drawing) {
        const Ink ink = piece.isExit ? Ink::Exit : Ink::Surface;
        if (piece.type == PieceType::Pegs) {
            drawPegs(piece, shift, visible, drawing);
        } else if (const Box box = piece.box(); std::max(box.x.length(), box.y.length()) == 0) {
            drawing.emplace_back(Oval{middleOf(box) + shift, {}, ink});
        } else {
            std::vector<Point> line = piece.outline(width / 8000, visible);
            std::ranges::transform(line, line.begin(), [shift](Point point) { return point + shift; });
            if (const double tick = width / 250;
                piece.isExit && piece.isOpen() && norm(line.back() - line.front()) > 2 * tick) {
                // Exits in a row would otherwise look like one.
                for (const auto& [end, next] :
                     {std::pair{line.front(), line[1]}, {line.back(), line[line.size() - 2]}}) {
                    const Point across = leftOf(unit(next - end)) * tick;
                    drawing.emplace_back(Path{{end - across, end + across}, ink});
                }
            }
            drawing.emplace_back(Path{std::move(line), ink});
        }
    }

    static void drawPegs(const Piece& piece, Point shift, const Box& visible, Drawing& drawing) {
        constexpr std::int64_t mostDrawn = 20'000; // more would be a grey blur anyway
        const Lattice lattice = latticeOf(piece);
        const Box near = shifted(widened(visible, piece.radius), -piece.centre);
        const IndexRange rows = lattice.rowsWithin(near.y);
        const IndexRange widest = lattice.columnsWithin(widened(near, lattice.pitch).x, 0);
        if ((rows.last - rows.first + 1) * (widest.last - widest.first + 1) + std::ssize(drawing) >
            mostDrawn) {
            drawing.emplace_back(Path{cornersOf(shifted(piece.box(), shift)), Ink::Fixture});
            return;
        }
        for (std::int64_t row = rows.first; row <= rows.last; ++row) {
            const IndexRange columns = lattice.columnsWithin(near.x, row);
            for (std::int64_t column = columns.first; column <= columns.last; ++column) {
                drawing.emplace_back(Oval{piece.centre + lattice.offsetOf(row, column) + shift,
                                          {piece.radius, piece.radius},
                                          piece.isExit ? Ink::Exit : Ink::Surface});
            }
        }
    }

    std::vector<Piece> pieces_;
    std::vector<Box> boxes_;
    Box bounds_;
    Point wrap_;
    std::vector<double> radii_;
    std::vector<double> inertias_;
    std::vector<std::string> colours_;
    double highSpeed_ = 0;
    std::vector<ExitPlace> exits_;
};

} // namespace

std::unique_ptr<Stage> makeStage(const Parameters& parameters, double /*duration*/) {
    return std::make_unique<ArenaStage>(parameters);
}

} // namespace bouncelab::arena
