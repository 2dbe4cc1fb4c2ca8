#include "core/math/meshes/membrane.h"

#include "core/math/plane.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <numbers>

namespace bouncelab {
namespace {

constexpr int ballRings = 20;
constexpr double ringAngle = std::numbers::pi / 2 / ballRings; // seen from the ball's centre

/// The height of a ring above the lowest point of a ball of radius 1.
double rise(int ring) {
    return 1 - std::cos(ring * ringAngle);
}

} // namespace

Membrane::Membrane(double halfSide, double ballRadius)
    : halfSide_(halfSide), ballRadius_(ballRadius),
      // Beside a large ball the sheet bends sharply between the border's middle and its corners.
      sectors_(ballRadius > halfSide / 2 ? 16 : 8), spokeAngle_(std::numbers::pi / 4 / sectors_),
      // A cell on the ball fits in a cap whose angle is a little over half of its diagonal.
      clearRadius_(ballRadius / std::cos(0.55 * std::hypot(spokeAngle_, ringAngle))),
      rings_(ballRings + std::clamp(static_cast<int>(std::log(halfSide / ballRadius) / 0.08), 14, 64)) {
    for (int ring = 0; ring <= rings_; ++ring) {
        for (int spoke = 0; spoke <= sectors_; ++spoke) {
            const double border = halfSide / std::cos(spoke * spokeAngle_);
            const double part = static_cast<double>(ring - ballRings) / (rings_ - ballRings);
            distances_.push_back(ring <= ballRings ? clearRadius_ * std::sin(ring * ringAngle)
                                                   : clearRadius_ * std::pow(border / clearRadius_, part));
        }
    }
    // The energy is the same in any conformal coordinates. In (ln distance, angle) the funnel about a small
    // ball is nearly a plane, which linear elements get right. Only the centre needs plain coordinates.
    for (int spoke = 0; spoke < sectors_; ++spoke) {
        linkTriangle({node(0, spoke), node(1, spoke), node(1, spoke + 1)},
                     {{{0, 0}, {1, 0}, {std::cos(spokeAngle_), std::sin(spokeAngle_)}}});
        for (int ring = 1; ring < rings_; ++ring) {
            const auto place = [this](int index) {
                return Point{std::log(distances_[index]), index % (sectors_ + 1) * spokeAngle_};
            };
            const int outer = node(ring + 1, spoke);
            const int beside = node(ring, spoke + 1);
            for (const int third : {node(ring, spoke), node(ring + 1, spoke + 1)}) {
                linkTriangle({outer, beside, third}, {place(outer), place(beside), place(third)});
            }
        }
    }
}

int Membrane::node(int ring, int spoke) const {
    const int inQuarter = spoke % (2 * sectors_);
    return ring * (sectors_ + 1) + std::min(inQuarter, 2 * sectors_ - inQuarter);
}

/// A linear element gives each side half the cotangent of the opposite angle.
void Membrane::linkTriangle(const std::array<int, 3>& nodes, const std::array<Point, 3>& corners) {
    for (int apex = 0; apex < 3; ++apex) {
        const int a = (apex + 1) % 3;
        const int b = (apex + 2) % 3;
        const Point p = corners[a] - corners[apex];
        const Point q = corners[b] - corners[apex];
        links_.push_back({nodes[a], nodes[b], dot(p, q) / std::abs(cross(p, q)) / 2});
    }
}

/// A round sheet, b·ln(distance/halfSide), leaves the ball where the two have the same height and slope.
int Membrane::guessLastRingInTouch(double lowest) const {
    for (int ring = 1; ring < ballRings; ++ring) {
        const double distance = distances_[node(ring, 0)];
        if (lowest + clearRadius_ * rise(ring) >
            distance * std::tan(ring * ringAngle) * std::log(distance / halfSide_)) {
            return ring - 1;
        }
    }
    return ballRings;
}

/// The heights with the held nodes at their limits and all others in balance.
std::vector<double> Membrane::relax(const std::vector<double>& limits, const std::vector<bool>& held) const {
    const auto count = static_cast<int>(limits.size());
    Eigen::VectorXd load = Eigen::VectorXd::Zero(count);
    Eigen::VectorXd diagonal = Eigen::VectorXd::Zero(count);
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(links_.size() + limits.size());
    for (const auto& [a, b, weight] : links_) {
        diagonal[a] += weight;
        diagonal[b] += weight;
        if (held[a] != held[b]) {
            load[held[a] ? b : a] += weight * limits[held[a] ? a : b];
        } else if (!held[a]) {
            entries.emplace_back(std::min(a, b), std::max(a, b), -weight);
        }
    }
    for (int i = 0; i < count; ++i) {
        entries.emplace_back(i, i, held[i] ? 1 : diagonal[i]);
        load[i] = held[i] ? limits[i] : load[i];
    }
    Eigen::SparseMatrix<double> stiffness(count, count);
    stiffness.setFromTriplets(entries.begin(), entries.end());
    // Numbered ring by ring, the matrix is a narrow band already.
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper, Eigen::NaturalOrdering<int>>
        factors(stiffness);
    const Eigen::VectorXd heights = factors.solve(load);
    return {heights.data(), heights.data() + count};
}

/// The active-set method: hold the nodes that enter the ball, free those that it would have to pull, repeat.
std::vector<double> Membrane::solve(double height) const {
    const double lowest = height + ballRadius_ - clearRadius_;
    std::vector<double> limits(distances_.size(), 0.0);
    if (lowest >= 0) {
        return limits;
    }
    std::vector<bool> held(distances_.size(), false);
    std::fill(held.begin(), held.begin() + node(guessLastRingInTouch(lowest) + 1, 0), true);
    std::fill(held.begin() + node(rings_, 0), held.end(), true);
    const int underBall = node(ballRings + 1, 0);
    for (int i = 0; i < underBall; ++i) {
        limits[i] = lowest + clearRadius_ * rise(i / (sectors_ + 1));
    }
    for (int round = 0;; ++round) {
        std::vector<double> heights = relax(limits, held);
        std::vector<double> lift(heights.size(), 0.0);
        for (const auto& [a, b, weight] : links_) {
            lift[a] += weight * (heights[b] - heights[a]);
            lift[b] += weight * (heights[a] - heights[b]);
        }
        // Rounding could make a node come and go for ever, so in the end nodes are only added.
        const bool mayFree = round < 2 * ballRings;
        bool settled = true;
        for (int i = node(1, 0); i < underBall; ++i) {
            if (held[i] ? mayFree && lift[i] < 0 : heights[i] > limits[i]) {
                held[i] = !held[i];
                settled = false;
            }
        }
        if (settled) {
            return heights;
        }
    }
}

Mesh Membrane::mesh(double height) const {
    const std::vector<double> heights = solve(height);
    const int spokes = 8 * sectors_;
    std::vector<Point> directions(spokes);
    for (int spoke = 0; spoke < spokes; ++spoke) {
        directions[spoke] = {std::cos(spoke * spokeAngle_), -std::sin(spoke * spokeAngle_)};
    }
    const auto position = [&](int ring, int spoke) {
        const int wrapped = (spoke + spokes) % spokes;
        const int i = node(std::min(ring, rings_), wrapped);
        return Vector3{distances_[i] * directions[wrapped].x, heights[i],
                       distances_[i] * directions[wrapped].y};
    };
    return gridMesh(rings_, spokes, [&](int ring, int spoke) {
        const Vector3 outwards = position(ring + 1, spoke) - position(std::max(ring - 1, 0), spoke);
        const Vector3 around = position(ring, spoke + 1) - position(ring, spoke - 1);
        return Vertex{position(ring, spoke), directionOf(outwards.cross(around))};
    });
}

std::vector<Point> Membrane::profile(double height) const {
    const std::vector<double> heights = solve(height);
    std::vector<Point> points;
    for (int ring = 0; ring <= rings_; ++ring) {
        points.push_back({distances_[node(ring, 0)], heights[node(ring, 0)]});
    }
    return points;
}

} // namespace bouncelab
