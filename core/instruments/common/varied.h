#pragma once

#include "core/scenario/scenario.h"

// A number of the scenario that an instrument runs through.

namespace bouncelab {

struct Varied {
    /// For a number of a piece, its key is the whole path. It may be an alternative form.
    std::shared_ptr<const ParameterSpec> parameter;
    double from = 0;
    double to = 0; ///< May be below `from`, to sweep downwards.

    [[nodiscard]] const std::string& key() const { return parameter->key; }
    [[nodiscard]] Interval span() const { return {std::min(from, to), std::max(from, to)}; }
    /// Evenly spaced; each whole number once, for a parameter that takes only those.
    [[nodiscard]] std::vector<double> values(std::size_t count) const;
};

/// The two settings that choose a Varied, and what stands in while they are empty.
struct VariedSetting {
    TextKey parameter;
    NumbersKey range;
    std::string (*usualParameter)(const Scenario&) = nullptr;
    Interval (*usualRange)(const Scenario&, const ParameterSpec&) = nullptr;

    /// Throws InputError.
    [[nodiscard]] Varied of(const Scenario& scenario) const;
    /// `settings` with `varied` written out, so that it no longer follows the scenario's value.
    [[nodiscard]] Parameters pinnedIn(const Parameters& settings, const Varied& varied) const;
    /// Throws InputError unless the range is empty or has two ends.
    void check(const Parameters& settings) const;
    /// For Instrument::suitOptions: a file's range belongs to the file's parameter. Returns whether either
    /// has changed.
    bool suitOptions(Parameters& settings, const Parameters& inFile, std::span<const KeyName> given) const;
    /// For Instrument::whyIgnored. An automatic range follows the scenario's value.
    [[nodiscard]] bool overrides(const Scenario& scenario, const ParameterSpec& spec) const;
    /// For Instrument::extremes.
    [[nodiscard]] std::vector<Parameters> ends(const Scenario& scenario) const;
};

/// For Instrument::question: with each axis written out, unless it is faulty.
Scenario withPinned(Scenario scenario, std::initializer_list<const VariedSetting*> axes);

/// The numeric parameters that have an effect on a lone body's motion.
std::vector<const ParameterSpec*> sweepableParameters(const Scenario& scenario);
/// Likewise, of one piece, with its own keys.
std::vector<const ParameterSpec*> sweepableInPiece(const Parameters& piece);
/// The system's pieces; none if it has no such list.
std::span<const Parameters> sweptPieces(const Scenario& scenario);
/// Whether a key, or a path such as "pieces.2.radius", is one of these.
bool isSweepable(const Scenario& scenario, const std::string& path);
/// The first of `keys` that can be swept, or else any that can.
std::string firstSweepable(const Scenario& scenario, const std::vector<std::string>& keys);
/// The key that sets a column of the state at the start; empty if there is none.
std::string startKeyOf(const Scenario& scenario, std::optional<std::size_t> column);

/// The strength of the drive, or else the start height.
std::string strengthOrHeight(const Scenario& scenario);
/// The slider's range, if the scenario is on its scale, and otherwise aroundValue().
Interval naturalRange(const Scenario& scenario, const ParameterSpec& spec);
/// From half the scenario's value to one and a half times it.
Interval aroundValue(const Scenario& scenario, const ParameterSpec& spec);

/// The lone body at these values; nothing if they do not fit the other parameters.
std::optional<Parameters> aloneAt(const Scenario& scenario,
                                  std::initializer_list<std::pair<const Varied*, double>> values);
/// Throws InputError if none of `values` fits the other parameters.
void requireSomeValid(const Scenario& scenario, const Varied& varied, std::span<const double> values);

/// Whether the parameter is part of the start, and so leaves the law of motion as it is.
bool sweepsTheStart(const Scenario& scenario, const Varied& varied);
/// Why a value cannot go on from where the previous one ended, as a sentence; nothing if it can.
std::optional<std::string> obstacleToContinuing(const Scenario& scenario, const Varied& varied);

} // namespace bouncelab
