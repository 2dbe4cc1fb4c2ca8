#pragma once

#include "core/base/errors.h"
#include "core/engine/model.h"
#include "core/scenario/scenario.h"
#include "tests/support/changes.h"

#include <QTest>

namespace bouncelab::testing {

/// A model's defaults with some values changed. Throws InputError if the model refuses them.
Parameters parametersOf(const Model& model, Changes changes);
/// The same, as a whole scenario.
Scenario scenarioOf(const Model& model, Changes changes = {});

/// Empty if `actual` is within `tolerance` of `expected`, and otherwise a description of the miss.
std::string miss(double actual, double expected, double tolerance);

/// The message of the `Refusal` that `work` throws; empty if it throws nothing.
template <class Refusal = InputError, class Work>
QString refusalThrownBy(const Work& work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        return QString::fromUtf8(refusal.what());
    }
    return {};
}

} // namespace bouncelab::testing

/// Fails the test with `text`, a std::string, unless it is empty.
#define VERIFY_NO_FAULT(text)                                                                                \
    do {                                                                                                     \
        const std::string foundFault = (text);                                                               \
        QVERIFY2(foundFault.empty(), foundFault.c_str());                                                    \
    } while (false)

/// Fails the test unless |actual − expected| ≤ tolerance.
#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    VERIFY_NO_FAULT(bouncelab::testing::miss(actual, expected, tolerance))
