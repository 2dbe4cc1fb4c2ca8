// All that the released systems lack: bodies that act on each other, a list of records, a field, and
// channels. Equal beads slide on an endless level wire and swap velocities where they meet. Under them waves
// a ribbon.

#include "core/engine/model.h"

#include <cmath>

namespace bouncelab {
namespace {

constexpr RecordsKey beadsKey{"beads"};
constexpr NumberKey placeKey{"x"};
constexpr NumberKey velocityKey{"vx"};
constexpr double diameter = 0.5;

class Beads final : public Simulation {
public:
    explicit Beads(const Parameters& parameters) {
        for (const Parameters& bead : parameters.records(beadsKey)) {
            atImpact_.push_back({bead.number(placeKey), 0, bead.number(velocityKey), 0});
        }
    }

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        for (Budget spent = 0; nextImpact().first <= t; ++spent) {
            if (spent > budget) {
                return false;
            }
            collide(events);
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] double time() const override { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const override { return events_; }
    [[nodiscard]] std::size_t bodyCount() const override { return atImpact_.size(); }
    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<Beads>(*this);
    }

    [[nodiscard]] Sample sample(std::size_t body) const override {
        const double velocity = atImpact_[body][2];
        return {time_,
                {atImpact_[body][0] + velocity * (time_ - since_), 0, velocity},
                {velocity * velocity / 2}};
    }

    [[nodiscard]] std::vector<Field> fields() const override {
        Field ribbon{{{0, 8}, {}}, 33};
        for (std::size_t i = 0; i < ribbon.columns; ++i) {
            ribbon.values.push_back(0.25 * std::sin(static_cast<double>(i) / 4 - time_));
        }
        return {ribbon};
    }

private:
    /// Its time, and the left one of the two beads.
    [[nodiscard]] std::pair<double, std::size_t> nextImpact() const {
        std::pair<double, std::size_t> next{HUGE_VAL, 0};
        for (std::size_t i = 0; i + 1 < atImpact_.size(); ++i) {
            if (const double closing = atImpact_[i][2] - atImpact_[i + 1][2]; closing > 0) {
                next = std::min(next,
                                {since_ + (atImpact_[i + 1][0] - atImpact_[i][0] - diameter) / closing, i});
            }
        }
        return next;
    }

    void collide(std::vector<Event>* events) {
        const auto [when, left] = nextImpact();
        time_ = when;
        for (std::size_t i = 0; i < atImpact_.size(); ++i) {
            atImpact_[i] = sample(i).state;
        }
        since_ = when;
        const std::array before{sample(left), sample(left + 1)};
        std::swap(atImpact_[left][2], atImpact_[left + 1][2]);
        events_ += 2;
        for (std::size_t i = 0; events != nullptr && i < 2; ++i) {
            events->push_back({left + i, 0, before.at(i), sample(left + i)});
        }
    }

    std::vector<State> atImpact_;
    double since_ = 0;
    double time_ = 0;
    std::uint64_t events_ = 0;
};

class BeadsStage final : public Stage {
public:
    [[nodiscard]] Box bounds() const override { return {{-1, 9}, {-2, 1}}; }

    [[nodiscard]] Drawing draw(const Snapshot& world, const StageOptions& /*options*/) const override {
        Path ribbon{{}, Ink::Elastic};
        for (const double height : world.fields.front().values) {
            ribbon.points.push_back({static_cast<double>(ribbon.points.size()) / 4, height - 1});
        }
        Drawing drawing{ribbon};
        for (const Sample& bead : world.bodies) {
            drawing.emplace_back(Oval{{bead.state[0], 0}, {diameter / 2, diameter / 2}});
        }
        return drawing;
    }
};

std::vector<Problem> overlaps(const Parameters& parameters) {
    const std::span<const Parameters> beads = parameters.records(beadsKey);
    for (std::size_t i = 1; i < beads.size(); ++i) {
        if (beads[i].number(placeKey) < beads[i - 1].number(placeKey) + diameter) {
            return {{pathTo(beadsKey, i, placeKey), "overlaps the bead before it"}};
        }
    }
    return {};
}

double totalMomentum(const Snapshot& world) {
    double sum = 0;
    for (const Sample& bead : world.bodies) {
        sum += bead.state[2];
    }
    return sum;
}

ParameterSpec beadList() {
    static const ParameterTable bead{
        {.key = placeKey, .label = Phrase("Place"), .limits = {-100, 100}},
        {.key = velocityKey, .label = Phrase("Velocity"), .limits = {-100, 100}}};
    const Parameters still(bead);
    return {.key = beadsKey,
            .label = Phrase("Bead"),
            .kind = ValueKind::Records,
            .fallback =
                Records({still.with(velocityKey, 1.0), still.with(placeKey, 2.0), still.with(placeKey, 4.0)}),
            .limits = {1, 100},
            .recordTables = {&bead}};
}

} // namespace

const Model& beadsModel() {
    static const Model model{
        .info = {.name = "beads",
                 .title = Phrase("Beads"),
                 .parameters = {beadList()},
                 .state = {{"x", Phrase("Place")},
                           {"y", Phrase("Height")},
                           {"vx", Phrase("Along")},
                           {"vy", Phrase("Up")}},
                 .eventKinds = {"collide"},
                 .heightColumn = 1,
                 .velocityColumn = 3,
                 .sidewaysColumn = 0,
                 .channels = {{{"momentum", Phrase("Momentum")}, totalMomentum},
                              {{"ribbon", Phrase("Ribbon's end")},
                               [](const Snapshot& world) { return world.fields.front().values.front(); }}},
                 .charts = {{"ribbon", Phrase("Ribbon"), Phrase("&Ribbon"), Phrase("Show the ribbon's end."),
                             plot::World{1}}},
                 .ensembleKey = beadsKey},
        .check = overlaps,
        .start = [](const Parameters& p) -> std::unique_ptr<Simulation> {
            return std::make_unique<Beads>(p);
        },
        .timeScale = [](const Parameters& /*p*/) { return 1.0; },
        .stage = [](const Parameters& /*p*/, double /*duration*/) -> std::unique_ptr<Stage> {
            return std::make_unique<BeadsStage>();
        }};
    return model;
}

} // namespace bouncelab
