#include "app/run_files.h"

namespace bouncelab {

RunFile::RunFile(const std::string& path, const ModelInfo& info, Rows rows) : info_(info), file_(path) {
    csv_.text("t");
    csv_.text("ball");
    if (rows == Rows::Events) {
        csv_.text("kind");
    }
    for (const Quantity& column : info.state) {
        csv_.text(column.key);
    }
    if (rows == Rows::Samples) {
        csv_.text("energy");
    }
    endRow();
}

void RunFile::add(const Event& event) {
    csv_.number(event.after.t);
    csv_.number(static_cast<double>(event.body));
    csv_.text(info_.eventKinds[event.kind]);
    addState(event.after.state);
    endRow();
}

void RunFile::add(std::size_t body, const Sample& sample) {
    csv_.number(sample.t);
    csv_.number(static_cast<double>(body));
    addState(sample.state);
    csv_.number(sample.energy.total());
    endRow();
}

void RunFile::finish() {
    file_.write(csv_.content());
    file_.commit();
}

void RunFile::addState(const State& state) {
    for (std::size_t column = 0; column < info_.state.size(); ++column) {
        csv_.number(state[column]);
    }
}

void RunFile::endRow() {
    constexpr std::size_t blockBytes = std::size_t{1} << 18U;
    csv_.endRow();
    if (csv_.content().size() >= blockBytes) {
        file_.write(csv_.content());
        csv_.clear();
    }
}

} // namespace bouncelab
