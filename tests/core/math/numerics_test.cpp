#include "core/math/dual.h"
#include "core/math/event_finder.h"
#include "core/math/taylor_series.h"
#include "tests/support/checks.h"

#include <numbers>
#include <random>

using namespace bouncelab;

namespace {

/// The position after `duration` of u″ = −stiffness·u³, started at 0 with `velocity`.
template <class T>
T cubicSwing(T velocity, double stiffness, double duration, int& steps) {
    T position{};
    for (double t = 0; t < duration; ++steps) {
        Series<T> u{position, velocity};
        Series<T> square{};
        for (std::size_t k = 0; k + 2 < u.size(); ++k) {
            square[k] = productTerm(u, u, k);
            setAcceleration(u, k, productTerm(square, u, k) * -stiffness);
        }
        const double h = std::min(stepSize(u), duration - t);
        position = valueAt(u, h);
        velocity = slopeAt(u, h);
        t += h;
    }
    return position;
}

/// The product of (root − s) over the roots.
Series<double> withRoots(std::initializer_list<double> roots) {
    Series<double> product{1};
    for (const double root : roots) {
        const Series<double> before = product;
        for (std::size_t k = 0; k < product.size(); ++k) {
            product[k] = productTerm(before, Series<double>{root, -1}, k);
        }
    }
    return product;
}

} // namespace

class NumericsTest : public QObject {
    Q_OBJECT

private slots:
    void recurrencesMatchTheFunctions() {
        const Series<double> a{2, 0.5, -0.3};
        Series<double> inverse{}, root{}, power{}, sine{}, cosine{};
        for (std::size_t k = 0; k < a.size(); ++k) {
            inverse[k] = quotientTerm(k == 0 ? 1.0 : 0.0, a, inverse, k);
            root[k] = powerTerm(a, 0.5, root, k);
            power[k] = powerTerm(a, -1.5, power, k);
            setSineAndCosine(a, sine, cosine, k);
        }
        const double s = 0.2;
        const double value = 2 + 0.5 * s - 0.3 * s * s;
        VERIFY_NEAR(valueAt(inverse, s), 1 / value, 1e-15);
        VERIFY_NEAR(valueAt(root, s), std::sqrt(value), 1e-15);
        VERIFY_NEAR(valueAt(power, s), std::pow(value, -1.5), 1e-15);
        VERIFY_NEAR(valueAt(sine, s), std::sin(value), 1e-15);
        VERIFY_NEAR(valueAt(cosine, s), std::cos(value), 1e-15);
        const auto wave = sinusoid(0.0, 3.0, 3.0);
        VERIFY_NEAR(valueAt(derivative(wave), s), 3 * std::cos(3 * s), 1e-15);
        VERIFY_NEAR(integralTo(wave, s), (1 - std::cos(3 * s)) / 3, 1e-15);
    }

    void integratesToRoundingErrorInAnyUnits() {
        // With amplitude 1 the speed at 0 is 1/√2, and a quarter period is K(1/√2) = Γ(¼)²/(4√π).
        const double duration = 41 * std::pow(std::tgamma(0.25), 2) / (4 * std::sqrt(std::numbers::pi));
        int plainSteps = 0;
        VERIFY_NEAR(cubicSwing(std::sqrt(0.5), 1, duration, plainSteps), 1, 1e-13);
        for (const auto& [metre, second] : {std::pair{1e-9, 1e6}, std::pair{1e9, 1e-6}}) {
            int steps = 0;
            const double stiffness = std::pow(metre * second, -2);
            const double end =
                cubicSwing(std::sqrt(0.5) * metre / second, stiffness, duration * second, steps);
            VERIFY_NEAR(end / metre, 1, 1e-13);
            VERIFY_NEAR(steps, plainSteps, 1);
        }
    }

    void dualNumbersCarryTheDerivativeAndKeepTheBits() {
        int steps = 0;
        const Dual end = cubicSwing(Dual(0.7, 1), 1, 5, steps);
        QVERIFY(end.value == cubicSwing(0.7, 1, 5, steps));
        VERIFY_NEAR(end.change,
                    (cubicSwing(0.700001, 1, 5, steps) - cubicSwing(0.699999, 1, 5, steps)) / 2e-6, 1e-7);
    }

    void findsTheFirstOfTwoCloseRoots() {
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> place(0.01, 0.9);
        for (int i = 0; i < 1000; ++i) {
            const double root = place(random);
            VERIFY_NEAR(firstCrossing(withRoots({root, root + 1e-6, 2}), 1.0).value_or(-1), root, 1e-8);
            QVERIFY(!firstCrossing(withRoots({root, root + 1e-6, 2}), root - 1e-6));
        }
        QVERIFY(!firstCrossing(Series<double, 3>{0.25 + 1e-14, -1, 1}, 1.0));
        VERIFY_NEAR(firstCrossing(withRoots({1e-40, 2e-40}), 1.0).value_or(-1), 1e-40, 1e-54);
    }

    void startsOnARoot() {
        VERIFY_NEAR(firstCrossing(Series<double>{0, 1e-20, -1}, 1.0).value_or(-1), 1e-20, 1e-35);
        VERIFY_NEAR(firstCrossing(Series<double>{-1e-17, 0, 0, 1, -2}, 1.0).value_or(-1), 0.5, 1e-15);
        QVERIFY(firstCrossing(Series<double>{0, 0, -1, 50}, 1.0) == 0.0);
        QVERIFY(!firstCrossing(Series<double>{}, 1.0));
    }

    void boundedSearchSeesAGraze() {
        for (const double depth : {1e-2, 1e-12, -1e-12}) {
            const auto guard = [&](double t) {
                return ValueAndSlope<double>{1 - depth + std::cos(t), -std::sin(t)};
            };
            const SearchResult whole = firstCrossing(guard, 0, 20, {1, 1e-15});
            QCOMPARE(whole.crossed, depth > 0);
            VERIFY_NEAR(whole.time, depth > 0 ? std::acos(depth - 1) : 20, 1e-9);
            SearchResult sliced;
            while (!sliced.crossed && sliced.time < 20) {
                sliced = firstCrossing(guard, sliced.time, 20, {1, 1e-15}, 1);
            }
            QVERIFY(sliced.time == whole.time);
        }
        const auto arch = [](double t) { return ValueAndSlope<double>{std::sin(t), std::cos(t)}; };
        VERIFY_NEAR(firstCrossing(arch, 0, 20, {1, 1e-15}).time, std::numbers::pi, 1e-15);
    }
};

QTEST_APPLESS_MAIN(NumericsTest)
#include "numerics_test.moc"
