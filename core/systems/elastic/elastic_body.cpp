#include "core/systems/elastic/elastic_body.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {

ElasticBody::ElasticBody(const Parameters& parameters)
    : oneSided(parameters.find(keys::elastic::cubicStiffness) == nullptr),
      gravity(parameters.number(keys::vertical::gravity)), mass(parameters.number(keys::elastic::mass)),
      stiffness(parameters.number(keys::elastic::stiffness)),
      damping(usesForceLaw(parameters) ? parameters.number(keys::elastic::damping) : 0),
      startHeight(parameters.number(keys::vertical::height)),
      startVelocity(parameters.number(keys::vertical::velocity)) {
    if (!oneSided) {
        cubicStiffness = parameters.number(keys::elastic::cubicStiffness);
        const Drive drive{parameters.number(keys::elastic::driveAmplitude),
                          parameters.number(keys::elastic::driveFrequency)};
        support = drive.moves() && usesForces(parameters) ? drive : Drive{};
        const Drive pushing{parameters.number(keys::elastic::driveForce), drive.frequency};
        push = pushing.moves() && usesForceLaw(parameters) ? pushing : Drive{};
    }
}

double ElasticBody::force(double offset) const {
    return oneSided && offset >= 0 ? 0 : -(stiffness + cubicStiffness * offset * offset) * offset;
}

double ElasticBody::elasticEnergy(double offset) const {
    const double square = offset * offset;
    return oneSided && offset >= 0 ? 0 : (stiffness / 2 + cubicStiffness * square / 4) * square;
}

double ElasticBody::offset(const Sample& sample) const {
    return sample.state[0] - support.height({sample.t});
}

Sample ElasticBody::sample(double t, double height, double velocity, double work) const {
    return {t,
            {height, velocity},
            {mass * velocity * velocity / 2, mass * gravity * height,
             elasticEnergy(height - support.height({t})), work}};
}

double ElasticBody::wellDepth() const {
    return stiffness < 0 ? stiffness * (stiffness / cubicStiffness) / 4 : 0;
}

double ElasticBody::sag() const {
    const double weight = mass * gravity;
    return weight > 0 ? std::min(weight / std::abs(stiffness), std::cbrt(weight / std::abs(cubicStiffness)))
                      : 0;
}

double ElasticBody::swingRate() const {
    const double cubic = std::abs(cubicStiffness);
    // Each cause of stretch is weighed by √cubic, so that a vanishing cubic term divides nothing.
    const double root = std::sqrt(cubic);
    const double kick = std::abs(startVelocity) + support.amplitude * support.omega();
    const double byStart = root * (std::abs(startHeight) + support.amplitude);
    const double byKick = std::sqrt(kick * root * std::sqrt(2 * mass));
    const double byWeight = std::cbrt(4 * (mass * gravity + push.amplitude) * root);
    const double byHump = std::sqrt(2 * std::max(-stiffness, 0.0));
    const double stretch = std::max({byStart, byKick, byWeight, byHump});
    return std::sqrt((stiffness + 3 * stretch * stretch) / mass);
}

bool ElasticBody::hasEscaped(double offset) const {
    // Far beyond the stretch at which the spring gives way, the ball reaches infinity in a finite time.
    const double near = std::abs(offset) / 20;
    return cubicStiffness < 0 && near > std::max({std::abs(startHeight), support.amplitude, 0.05}) &&
           -cubicStiffness * near * near * near > std::max(stiffness * near, mass * gravity + push.amplitude);
}

void ElasticBody::checkEscape(double t, double offset) const {
    if (hasEscaped(offset)) {
        throw RunStopped(Core::tr(
            "The ball escaped at t = {} s: with a negative cubic stiffness, a spring stretched beyond {} m "
            "pushes the ball away to infinity. Use a smaller swing, or a cubic stiffness nearer to 0.",
            roundedText(startTime + t), roundedText(std::sqrt(stiffness / -cubicStiffness))));
    }
}

} // namespace bouncelab
