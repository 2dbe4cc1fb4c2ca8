#pragma once

#include "core/scenario/scenario.h"

// A scenario's "lesson": its questions, and what pupils may see and change.

namespace bouncelab {

namespace keys::lesson {
inline constexpr TextKey topic{"topic"};
inline constexpr TextKey level{"level"};
inline constexpr FlagKey pupilsView{"pupils_view"};
inline constexpr TextKey controls{"controls"};
inline constexpr RecordsKey questions{"questions"};
} // namespace keys::lesson

namespace keys::question {
inline constexpr TextKey text{"text"};
inline constexpr TextKey hint{"hint"};
inline constexpr TextKey mystery{"mystery"};
inline constexpr NumberKey answer{"answer"};
inline constexpr TextKey unit{"unit"};
inline constexpr NumberKey tolerance{"tolerance"};
} // namespace keys::question

inline constexpr std::size_t mostQuestions = 20;

const ParameterTable& lessonTable();
const ParameterTable& questionTable();
/// Throws InputError for a control or a mystery that the system lacks, or a value that is both.
void checkLesson(const Scenario& scenario);

bool isPupilsView(const Scenario& scenario);
/// Whether pupils can be given a field for this parameter.
bool canBeControl(const ParameterSpec& spec);
bool canBeMystery(const ParameterSpec& spec);
/// The keys of the parameters that pupils may change, each once.
std::vector<std::string> controlsOf(const Scenario& scenario);

struct Question {
    std::string text;
    std::string hint;
    std::string mystery;          ///< The key of the hidden parameter that it asks for, if any.
    std::optional<double> answer; ///< Nothing for one that is answered in words.
    std::string unit;
    double tolerance = 0; ///< In percent of the answer; of an answer of 0, in hundredths of the unit.

    /// How near `given` is, in steps too coarse to work the answer out from. Needs an answer.
    struct Verdict {
        bool isRight = false;
        std::string words;
    };
    [[nodiscard]] Verdict judge(double given) const;
};

std::vector<Question> questionsOf(const Scenario& scenario);

/// What the pupil's view must keep back, so that no mystery value can be read off. Outside it, nothing.
class Secrets {
public:
    explicit Secrets(const Scenario& scenario);

    /// Then no energy, impulse, period or table is given in numbers, and no message that quotes a value.
    [[nodiscard]] bool any() const { return !keys_.empty(); }
    [[nodiscard]] bool hides(std::string_view key) const;
    [[nodiscard]] bool hides(const Chart& chart) const;
    /// Whether a mystery is a length, which the readout of height might equal.
    [[nodiscard]] bool hidesLengths() const;

private:
    [[nodiscard]] bool hidesStart(std::size_t column) const;

    const ModelInfo& info_;
    std::vector<std::string> keys_;
};

} // namespace bouncelab
