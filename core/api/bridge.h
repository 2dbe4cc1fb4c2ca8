// What the public classes hold. Inside v1, a bare name is the public class and bouncelab::Name the engine's.
#pragma once

#include "core/api/include/bouncelab/bouncelab.h"
#include "core/base/errors.h"
#include "core/engine/model.h"
#include "core/scenario/parameter_json.h"
#include "core/scenario/scenario.h"

namespace bouncelab::v1 {

struct Parameter::Data {
    const ParameterSpec* spec;
};

struct System::Data {
    const ModelInfo* info;
};

struct Scenario::Data {
    bouncelab::Scenario scenario;
};

struct State::Data {
    const ModelInfo* info;
    Sample sample;
};

struct Event::Data {
    std::size_t ball;
    std::size_t kind;
    State::Data before;
    State::Data after;
    std::optional<std::size_t> piece;
    std::optional<std::size_t> other;
};

/// Calls into the engine, and turns its exceptions into the public ones.
template <class Call>
decltype(auto) guarded(const Call& call) {
    try {
        return call();
    } catch (const bouncelab::InputError& error) {
        throw InputError(error.what());
    } catch (const bouncelab::RunStopped& error) {
        throw RunStopped(error.what());
    }
}

// Each throws the public InputError where there is no such thing.
std::size_t columnIndex(const ModelInfo& info, std::string_view column);
double numberIn(const ParameterSpec& spec, const Value& value);

} // namespace bouncelab::v1
