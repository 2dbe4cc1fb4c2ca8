#pragma once

#include "core/scenario/scenario.h"

#include <memory>

namespace bouncelab {

class Analysis;

/// A short name on the command line for one of an instrument's settings.
struct InstrumentOption {
    KeyName key;
    const char* valueName;
    const char* help;
};

/// One way to analyse a scenario. Its menu entry, its tab, its keys in a file and its kind of `analyze` all
/// come from this. Only the members down to `make` are needed.
struct Instrument {
    std::string name; ///< The kind of `analyze`, and the prefix of its settings' keys.
    Phrase title;
    Phrase tabTitle; ///< Where the title is too long for a tab.
    Phrase purpose;
    ParameterTable settings;
    /// A setting that has no option applies only to the window.
    std::vector<InstrumentOption> options;
    /// `earlier` is null, or its last analysis, which has stopped. What that has found may be taken over
    /// where it gives the same result. Throws InputError, with a remedy, where the instrument does not apply.
    std::unique_ptr<Analysis> (*make)(const Scenario&, const Analysis* earlier) = nullptr;

    /// The options that set how long it runs, unless the scenario's duration does.
    const char* lengthOptions = nullptr;
    bool zoomSetsRegion = false; ///< It computes what the zoom frames.
    /// Throws InputError for what is wrong with its settings, beyond the limits of single values.
    void (*check)(const Parameters& settings) = nullptr;
    /// Drops what in a file does not suit the options, which changed its settings from `inFile`.
    void (*suitOptions)(Scenario&, const Parameters& inFile, std::span<const KeyName> given) = nullptr;
    /// Why a parameter of the system can make no difference to it, or null.
    const char* (*whyIgnored)(const Scenario&, const ParameterSpec&) = nullptr;
    /// Other values of the parameters that it tries, where they may switch on what the scenario does not.
    std::vector<Parameters> (*extremes)(const Scenario&) = nullptr;

    /// What the window asks of it for a document, if not just that scenario.
    Scenario (*question)(Scenario) = nullptr;
    /// What a click in its picture does; empty if nothing. A click plays Analysis::playAt().
    Phrase clickHint;
    /// If a click also adds its point to a list among the settings, and so extends the picture.
    struct Adding {
        NumbersKey points;
        FlagKey alsoPlays;
        Phrase editName;
    };
    std::optional<Adding> adding;
    /// A quick sketch of its picture as clouds of dots, for a thumbnail.
    std::vector<std::vector<Point>> (*sketch)(const Scenario&) = nullptr;

    [[nodiscard]] bool runsForTheDuration() const { return lengthOptions == nullptr; }
};

// Entries for an instrument's settings.
ParameterSpec wholeSetting(NumberKey key, Phrase label, Phrase help, double fallback, Interval limits);
ParameterSpec listSetting(NumbersKey key, Phrase label, Phrase help);
ParameterSpec wordSetting(TextKey key, Phrase label, Phrase help);
/// A number that may be left unset; see countOr().
ParameterSpec automatic(ParameterSpec spec);

std::size_t countOr(const Parameters& settings, NumberKey key, std::size_t whenUnset);
/// The index of the quantity that a word names, or 0 if it is empty. Throws InputError if it names none.
std::size_t chosenQuantity(const Parameters& settings, TextKey key, std::span<const Quantity> offered);

/// An Instrument::make for an analysis that takes nothing over.
template <class Kind>
std::unique_ptr<Analysis> newAnalysis(const Scenario& scenario, const Analysis* /*earlier*/) {
    return std::make_unique<Kind>(scenario);
}

/// An Instrument::whyIgnored for those that measure exponents.
const char* ignoredByExponents(const Scenario& scenario, const ParameterSpec& spec);

} // namespace bouncelab
