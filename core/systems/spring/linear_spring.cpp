// The usual sum of a steady and a transient swing divides by 0 at resonance, and cancels near it. Here the
// response to a force e^(iΩt) is the divided difference of λ ↦ e^(λt) over λ₁, λ₂ and iΩ, which stays
// accurate as any of them meet. Integrating a divided difference over time adds the node 0, which gives the
// work.

#include "core/systems/spring/spring_motion.h"
#include "core/systems/vertical/oscillator.h"

#include <algorithm>

namespace bouncelab {
namespace {

using Complex = std::complex<double>;

/// A point z and e^z.
struct Node {
    Complex z;
    Complex power;

    Node operator+(const Node& other) const { return {z + other.z, power * other.power}; }
};

/// For nodes within 1 of each other: e^z₀·Σ hₖ(z − z₀)/(k + N − 1)!, with hₖ the complete symmetric
/// polynomials.
template <std::size_t N>
Complex closeDifference(const std::array<Node, N>& nodes) {
    std::array<Complex, N> symmetric;
    symmetric.fill(1);
    symmetric[0] = 0;
    double weight = 1;
    for (std::size_t k = 2; k < N; ++k) {
        weight /= static_cast<double>(k);
    }
    Complex sum = weight;
    for (std::size_t k = 1; k < 19; ++k) {
        for (std::size_t j = 1; j < N; ++j) {
            symmetric[j] = symmetric[j - 1] + (nodes[j].z - nodes[0].z) * symmetric[j];
        }
        weight /= static_cast<double>(k + N - 1);
        sum += weight * symmetric[N - 1];
    }
    return nodes[0].power * sum;
}

/// The divided difference of the exponential. It divides only by the widest gap between nodes.
template <std::size_t N>
Complex difference(const std::array<Node, N>& nodes) {
    if constexpr (N == 1) {
        return nodes[0].power;
    } else {
        std::size_t first = 0;
        std::size_t last = 1;
        for (std::size_t i = 0; i < N; ++i) {
            for (std::size_t j = i + 1; j < N; ++j) {
                if (std::norm(nodes[i].z - nodes[j].z) > std::norm(nodes[first].z - nodes[last].z)) {
                    first = i;
                    last = j;
                }
            }
        }
        const Complex gap = nodes[last].z - nodes[first].z;
        if (std::norm(gap) < 1) {
            return closeDifference(nodes);
        }
        const auto without = [&](std::size_t left) {
            std::array<Node, N - 1> rest;
            for (std::size_t i = 0; i + 1 < N; ++i) {
                rest[i] = nodes[i < left ? i : i + 1];
            }
            return difference(rest);
        };
        return (without(first) - without(last)) * std::conj(gap) / std::norm(gap);
    }
}

class LinearSpring final : public PiecewiseMotion {
public:
    explicit LinearSpring(const ElasticBody& body)
        : body_(body), stiffness_(body.stiffness / body.mass), free_(stiffness_, body.damping),
          startPull_(-body.gravity - stiffness_ * body.startHeight) {}

    [[nodiscard]] double end() const override { return never; }

    [[nodiscard]] Sample at(double t) const override {
        const auto [change, velocity] = free_.after(t, body_.startVelocity, startPull_);
        const Forced forced = body_.drive().moves() ? forcedPart(t, change) : Forced{};
        return body_.sample(t, body_.startHeight + change + forced.height, velocity + forced.velocity,
                            forced.work);
    }

    std::optional<Event> next(Jacobian* /*across*/) override { return std::nullopt; }
    [[nodiscard]] Jacobian flow(double t) const override { return free_.flow(t); }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<LinearSpring>(*this);
    }

private:
    struct Forced {
        double height = 0;
        double velocity = 0;
        double work = 0;
    };

    /// `freeChange` is how far the ball would have moved with no drive.
    [[nodiscard]] Forced forcedPart(double t, double freeChange) const {
        const Drive& support = body_.support;
        const double omega = body_.drive().omega();
        const auto node = [&](Complex rate) { return Node{rate * t, std::exp(rate * t)}; };
        const auto [slowRate, fastRate] = free_.exponents();
        const Node slow = node(slowRate);
        const Node fast = node(fastRate);
        const Node drive = node({0, omega});
        const Node zero{0, 1};
        const double push = stiffness_ * support.amplitude + body_.push.amplitude / body_.mass;
        const Complex response = push * t * t * difference(std::array{slow, fast, drive});

        // The integral of (h − h₀)·cos Ωt, term by term.
        const auto integral = [&](const Node& third) {
            return t * t * t * difference(std::array{slow + drive, fast + drive, third, zero});
        };
        const double overlap =
            body_.startVelocity * t * t * difference(std::array{slow + drive, fast + drive, zero}).real() +
            startPull_ * integral(drive).real() +
            push * (integral(drive + drive) - integral(zero)).imag() / 2;
        const double y = support.height({t});
        const double bySupport =
            body_.stiffness * ((y / 2 - body_.startHeight) * y - support.amplitude * omega * overlap);
        // The integral of push·h′, by parts.
        const double byPush =
            body_.push.height({t}) * (freeChange + response.imag()) - body_.push.amplitude * omega * overlap;
        return {response.imag(), omega * response.real(), bySupport + byPush};
    }

    ElasticBody body_;
    double stiffness_; ///< Per unit of mass.
    Oscillator free_;
    double startPull_; ///< The acceleration at the start, without damping.
};

} // namespace

std::unique_ptr<PiecewiseMotion> linearSpring(const ElasticBody& body) {
    return std::make_unique<LinearSpring>(body);
}

} // namespace bouncelab
