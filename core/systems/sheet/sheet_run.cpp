#include "core/systems/sheet/sheet_run.h"

#include "core/systems/sheet/contact.h"
#include "core/systems/sheet/resolution.h"
#include "core/systems/spatial/spatial_state.h"

namespace bouncelab::sheet {
namespace {

/// The ball during one step: a parabola through its places at both ends.
struct Arc {
    Vector3 from;
    Vector3 to;
    Vector3 velocity; ///< In the middle of the step.
    Vector3 acceleration;
};

/// The ball flies exactly until it first comes down to the sheet's level. The steps are counted from there.
class SheetRun final : public Simulation {
public:
    SheetRun(const Setup& setup, std::size_t cells)
        : setup_(setup), cells_(cells), step_(timeStep(setup, cells)), landing_(setup.landingTime()),
          weight_(0, -setup.gravity, 0), contact_(setup) {}

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        const Budget cost = 1 + cells_ * cells_ / nodesInBudget;
        for (Budget spent = 0;; spent += cost) {
            for (; !due_.empty() && due_.front().t <= t; due_.erase(due_.begin())) {
                ++eventCount_;
                if (events != nullptr) {
                    const Sample at = sampleAt(due_.front().t);
                    events->push_back({.kind = due_.front().kind, .before = at, .after = at});
                }
            }
            if (t < timeOf(steps_) || end_) {
                time_ = t;
                return true;
            }
            if (spent > budget) {
                return false;
            }
            time_ = timeOf(steps_);
            cloth_ ? takeStep() : land();
        }
    }

    [[nodiscard]] double time() const override { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const override { return eventCount_; }
    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<SheetRun>(*this);
    }
    [[nodiscard]] std::size_t footprint() const override {
        return 16384 + 2 * sizeof(double) * (cells_ + 3) * (cells_ + Grid::alignment);
    }
    [[nodiscard]] Sample sample(std::size_t /*body*/) const override { return sampleAt(time_); }

    [[nodiscard]] std::vector<Field> fields() const override {
        const Interval across{-setup_.size / 2, setup_.size / 2};
        const std::size_t columns = cloth_ ? cells_ + 1 : 2;
        std::vector<Field> both(2, {{across, across}, columns, std::vector<double>(columns * columns)});
        if (!cloth_) {
            return both;
        }
        const Grid& grid = cloth_->grid();
        const double s = intoStep(time_);
        for (std::size_t row = 0; row <= cells_; ++row) {
            for (std::size_t column = grid.moving[row].first; column < grid.moving[row].end; ++column) {
                const double before = cloth_->before()[row * grid.stride + column];
                const double velocity = (cloth_->after()[row * grid.stride + column] - before) / step_;
                both[Heights].values[row * columns + column] = before + velocity * s;
                both[Velocities].values[row * columns + column] = velocity;
            }
        }
        wrapBall(both[Heights], centreAt(s));
        return both;
    }

    [[nodiscard]] std::vector<double> readings() const override {
        const Vector3 force = setup_.mass / step_ * kick_;
        return {force.x(), force.y(), force.z(), end_ && time_ >= *end_ ? 1.0 : 0.0};
    }

private:
    /// So many nodes take about as long as an event of another system.
    static constexpr std::size_t nodesInBudget = 8192;

    struct Due {
        double t = 0;
        std::size_t kind = 0;
    };

    [[nodiscard]] double timeOf(std::uint64_t steps) const {
        return landing_ + static_cast<double>(steps) * step_;
    }
    [[nodiscard]] double intoStep(double t) const {
        return std::min(t, end_.value_or(t)) - timeOf(steps_ - 1);
    }
    [[nodiscard]] Vector3 centreAt(double s) const {
        return arc_.from + s * (arc_.velocity + (s - step_) / 2 * arc_.acceleration);
    }

    [[nodiscard]] Sample ballAt(double t, const Vector3& centre, const Vector3& velocity) const {
        return {t,
                spatial::stateOf(centre, velocity),
                {.kinetic = setup_.mass * spatial::squareOf(velocity) / 2,
                 .gravitational = setup_.mass * setup_.gravity * centre.y()}};
    }

    [[nodiscard]] Sample sampleAt(double t) const {
        if (t <= landing_) {
            return ballAt(t, setup_.position + t * (setup_.velocity + t / 2 * weight_),
                          setup_.velocity + t * weight_);
        }
        const double s = intoStep(t);
        Sample now = ballAt(t, centreAt(s), arc_.velocity + (s - step_ / 2) * arc_.acceleration);
        // The cloth's energy is known in the middle of the step. Away from there, the cloth has paid for
        // the work of its push on the ball.
        const Vector3 midway = (arc_.from + arc_.to) / 2 - step_ * step_ / 8 * weight_;
        const double work = arc_.acceleration == weight_
                                ? 0
                                : now.energy.total() - ballAt(t, midway, arc_.velocity).energy.total();
        const auto [stretch, motion] = cloth_->energies();
        const double inSheet = stretch + motion - work;
        // Stretch is what the ball holds there. All the rest would go on without it, and so is waves.
        now.energy.elastic = std::min({dipUnder(setup_, centreAt(s)).energy, stretch, inSheet});
        now.energy.waves = inSheet - now.energy.elastic;
        return now;
    }

    /// Nodes are on the ball at both ends of a step. In between they follow its curve, not the chord.
    void wrapBall(Field& heights, const Vector3& centre) const {
        const Grid& grid = cloth_->grid();
        const Underside underside(setup_.radius);
        const Grid::Span rows = grid.linesNear(centre.z(), setup_.radius);
        const Grid::Span columns = grid.linesNear(centre.x(), setup_.radius);
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            const std::size_t end = std::min(columns.end, grid.moving[row].end);
            for (std::size_t column = std::max(columns.first, grid.moving[row].first); column < end;
                 ++column) {
                const Vector3 aside(grid.place(column) - centre.x(), 0, grid.place(row) - centre.z());
                double& height = heights.values[row * heights.columns + column];
                height = std::min(height, centre.y() + underside.height(spatial::squareOf(aside)));
            }
        }
    }

    void land() {
        cloth_.emplace(setup_, cells_, step_);
        Vector3 centre = setup_.position + landing_ * setup_.velocity;
        centre.y() = setup_.radius;
        const Vector3 velocity = setup_.velocity + (landing_ - step_ / 2) * weight_;
        arc_ = {centre - step_ * velocity, centre, velocity, weight_};
        if (setup_.insideBy(centre.x(), centre.z()) > 0) {
            touching_ = true;
            due_.push_back({landing_, Touch});
        }
        takeStep();
    }

    void takeStep() {
        cloth_->advance();
        Vector3 velocity = arc_.velocity + step_ * weight_;
        const Vector3 free = arc_.to + step_ * velocity;
        const std::optional<Vector3> shift = contact_.press(*cloth_, arc_.from, free);
        const Vector3 kick = shift.value_or(Vector3::Zero()) / step_;
        // What is new in a push begins within the step, so only the rest of it bends the arc.
        const double lasting = kick.y() > 0 ? std::min(1.0, kick_.y() / kick.y()) : 0;
        const Vector3 acceleration = weight_ + lasting / step_ * kick;
        kick_ = kick;
        arc_ = {arc_.to, shift ? free + *shift : free, velocity + kick, acceleration};
        const double start = timeOf(steps_++);

        if (setup_.clearance(arc_.to) <= 0) {
            end_ = start + timeToFrame();
            due_.push_back({*end_, Off});
        } else if (!touching_ && shift) {
            touching_ = true;
            due_.push_back({start + step_ / 2, Touch});
        } else if (touching_ && !shift && !contact_.isNear(*cloth_, arc_.to, unseenGap())) {
            touching_ = false;
            due_.push_back({start + step_ / 2, Release});
        }
    }

    /// Within a step that the ball begins clear of the frame and ends at it.
    [[nodiscard]] double timeToFrame() const {
        Interval times{0, step_};
        for (int halving = 0; halving < std::numeric_limits<double>::digits; ++halving) {
            (setup_.clearance(centreAt(times.middle())) > 0 ? times.low : times.high) = times.middle();
        }
        return times.low;
    }

    /// The ball can reach this far below the nodes around it, so a smaller gap does not end a contact.
    [[nodiscard]] double unseenGap() const {
        return cloth_->grid().spacing * cloth_->grid().spacing / (4 * setup_.radius);
    }

    Setup setup_;
    std::size_t cells_;
    double step_;
    double landing_;
    Vector3 weight_; ///< For each unit of mass.
    Contact contact_;

    std::optional<Cloth> cloth_; ///< From the landing on.
    Arc arc_;
    std::uint64_t steps_ = 0; ///< With the one that is under way.
    Vector3 kick_;            ///< The velocity that the cloth gives the ball in that step.
    bool touching_ = false;
    std::vector<Due> due_; ///< The events of that step that are still to come.
    std::optional<double> end_;
    double time_ = 0;
    std::uint64_t eventCount_ = 0;
};

} // namespace

std::unique_ptr<Simulation> makeSimulation(const Setup& setup, std::size_t cells) {
    return std::make_unique<SheetRun>(setup, cells);
}

} // namespace bouncelab::sheet
