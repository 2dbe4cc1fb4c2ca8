#include "core/systems/spring/spring_theory.h"

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/elastic/elastic_parameters.h"

#include <unsupported/Eigen/Polynomials>

#include <algorithm>

namespace bouncelab {
namespace {

/// x″ + damping·x′ + linear·x + cubic·x³ = push·sin ωt, for each unit of mass.
struct SpringEquation {
    explicit SpringEquation(const ElasticBody& body)
        : linear(body.stiffness / body.mass), cubic(body.cubicStiffness / body.mass), damping(body.damping),
          push(linear * body.support.amplitude + body.push.amplitude / body.mass),
          omega(body.drive().omega()) {}

    double linear;
    double cubic;
    double damping;
    double push;
    double omega;
};

/// With x = A·sin(ωt − lag) and only the first harmonic of x³: ((linear − ω² + ¾·cubic·A²)² + c²ω²)·A² =
/// push².
Prediction steadyResponse(const SpringEquation& law, Response response) {
    const double detuning = law.linear - law.omega * law.omega;
    const double friction = law.damping * law.omega;
    const double hardening = 0.75 * law.cubic;
    const double plain = detuning * detuning + friction * friction;
    std::vector<double> squares;
    if (hardening == 0) {
        squares = {law.push * law.push / plain};
    } else {
        // In terms of hardening·A², whose coefficients are of one size.
        const Eigen::Vector4d cubic(-law.push * law.push * hardening, plain, 2 * detuning, 1);
        Eigen::PolynomialSolver<double, 3>(cubic).realRoots(squares, 1e-9 * std::sqrt(plain));
        std::ranges::transform(squares, squares.begin(), [&](double root) { return root / hardening; });
    }
    Prediction prediction{hardening == 0 ? Core::phrase("Theory") : Core::phrase("Theory, first harmonic")};
    for (const double square : squares) {
        if (square > 0 && std::isfinite(square)) {
            prediction.values.push_back(response == Response::Amplitude
                                            ? std::sqrt(square)
                                            : std::atan2(friction, detuning + hardening * square));
        }
    }
    std::ranges::sort(prediction.values);
    return prediction;
}

Prediction freeLinear(const ElasticBody& body, const SpringEquation& law, Response response) {
    const double rateSquared = law.linear - law.damping * law.damping / 4;
    const double offset = body.startHeight + body.gravity / law.linear;
    if (!(rateSquared > 0) || (offset == 0 && body.startVelocity == 0)) {
        return {};
    }
    const double period = fullTurn / std::sqrt(rateSquared);
    if (response == Response::Period) {
        return {Core::phrase("Theory"), {period}};
    }
    if (response == Response::Amplitude && (body.startVelocity == 0 || law.damping == 0)) {
        const double first = std::hypot(offset, body.startVelocity / std::sqrt(law.linear));
        return {Core::phrase("Theory"), {first * (1 + std::exp(-law.damping * period / 4)) / 2}};
    }
    if (response == Response::TimeToRest && law.damping > 0) {
        return {Core::phrase("Theory, envelope"), {-2 * std::log(restingShare) / law.damping}};
    }
    return {};
}

/// Without weight or damping the swing is Jacobi's cn.
Prediction freeCubic(const ElasticBody& body, const SpringEquation& law, Response response) {
    const double energy = body.sample(0, body.startHeight, body.startVelocity).energy.total() / body.mass;
    if (law.damping > 0 || body.gravity > 0 || law.cubic < 0 || !(energy > 0)) {
        return {};
    }
    const double rateSquared = std::sqrt(law.linear * law.linear + 4 * law.cubic * energy);
    const double square = 4 * energy / (law.linear + rateSquared);
    const double modulus = std::sqrt(law.cubic * square / (2 * rateSquared));
    if (response == Response::Period && modulus < 1) {
        return {Core::phrase("Theory"), {4 * std::comp_ellint_1(modulus) / std::sqrt(rateSquared)}};
    }
    return response == Response::Amplitude ? Prediction{Core::phrase("Theory"), {std::sqrt(square)}}
                                           : Prediction();
}

} // namespace

Prediction springPrediction(const Parameters& parameters, Response response, std::size_t /*column*/) {
    if (!usesForceLaw(parameters)) {
        return {};
    }
    const ElasticBody body(parameters);
    const SpringEquation law(body);
    if (!body.drive().moves()) {
        return law.cubic == 0 ? freeLinear(body, law, response) : freeCubic(body, law, response);
    }
    // A weight or a moving support would put further terms into the cube.
    const bool isKnown = law.cubic == 0 || (body.gravity == 0 && !body.support.moves() && law.linear > 0);
    if (isKnown && (response == Response::Amplitude || response == Response::PhaseLag)) {
        return steadyResponse(law, response);
    }
    return law.cubic == 0 && response == Response::Period
               ? Prediction{Core::phrase("Theory"), {body.drive().period()}}
               : Prediction();
}

} // namespace bouncelab
