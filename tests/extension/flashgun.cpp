// An instrument that is only its descriptor and its line: the height once a second.

#include "core/instruments/common/analysis.h"

namespace bouncelab {

const Instrument& flashgunInstrument();

namespace {

constexpr NumberKey flashesKey{"flashgun_flashes"};

class Flashgun final : public Analysis {
public:
    explicit Flashgun(const Scenario& scenario) : Analysis(flashgunInstrument(), scenario) {}

    void compute(const std::stop_token& /*stop*/) override {
        const auto body = model().start(scenario().parameters);
        while (body->time() < settings().number(flashesKey)) {
            runTo(*body, body->time() + 1);
            const auto guard = lock();
            flashes_.push_back({body->time(), model().position(body->sample(0).state).y});
        }
        finishWork();
    }

    [[nodiscard]] std::string finding() const override { return "Flashed."; }
    [[nodiscard]] Summary summary() const override { return {}; }
    [[nodiscard]] std::vector<std::string> columns() const override { return {"t", "height"}; }

    void writeRows(const RowSink& sink) const override {
        const auto guard = lock();
        for (const Point flash : flashes_) {
            sink({flash.x, flash.y});
        }
    }

private:
    std::vector<Point> flashes_;
};

} // namespace

const Instrument& flashgunInstrument() {
    static const Instrument instrument{
        .name = "flashgun",
        .title = Phrase("Flashgun"),
        .purpose = Phrase("The height once a second."),
        .settings = {wholeSetting(flashesKey, Phrase("Flashes"), Phrase("How many."), 3, {1, 100})},
        .options = {{flashesKey, "N", "how many flashes"}},
        .make = [](const Scenario& scenario, const Analysis* /*earlier*/) -> std::unique_ptr<Analysis> {
            return std::make_unique<Flashgun>(scenario);
        }};
    return instrument;
}

} // namespace bouncelab
