#include "core/systems/sheet/contact.h"

#include "core/base/errors.h"
#include "core/base/translation.h"
#include "core/systems/sheet/kernel.h"

namespace bouncelab::sheet {
namespace {

/// Rounds each term so coarsely that adding is exact. Mirrored nodes then cancel in any order, and a ball
/// that is dropped on the middle stays there.
class OrderlessSum {
public:
    /// `bound` is at least the sum of the terms' sizes.
    explicit OrderlessSum(double bound) : offset_(bound > 0 ? std::ldexp(6, std::ilogb(bound)) : 0) {}

    void add(double term) { sum_ += (term + offset_) - offset_; }
    [[nodiscard]] double value() const { return sum_; }

private:
    double offset_;
    double sum_ = 0;
};

double planSquare(double x, double z, const Vector3& centre) {
    return (x - centre.x()) * (x - centre.x()) + (z - centre.z()) * (z - centre.z());
}

} // namespace

void Contact::gather(const Cloth& cloth, const Vector3& centre, double margin) {
    nodes_.clear();
    const double level = centre.y() - margin;
    const Grid& grid = cloth.grid();
    Grid::Span rows;
    Grid::Span columns;
    const auto narrowTo = [&](double top) {
        const double reach = std::sqrt(std::max(0.0, underside_.squareBelow(top - level)));
        rows = grid.linesNear(centre.z(), reach);
        columns = grid.linesNear(centre.x(), reach);
    };
    narrowTo(ceiling_);
    narrowTo(highestNear(grid, rows, columns, cloth.after()));
    const double share = cloth.inertia() / mass_;
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const double z = grid.place(row);
        const std::size_t end = std::min(columns.end, grid.moving[row].end);
        for (std::size_t column = std::max(columns.first, grid.moving[row].first); column < end; ++column) {
            const std::size_t index = row * grid.stride + column;
            const double x = grid.place(column);
            const double height = cloth.after()[index];
            if (planSquare(x, z, centre) < underside_.squareBelow(height - level)) {
                nodes_.push_back({index, x, z, height, share * grid.massAt(row, column)});
            }
        }
    }
}

double Contact::limitAt(const Node& node, const Vector3& centre) const {
    return centre.y() + underside_.height(planSquare(node.x, node.z, centre));
}

Vector3 Contact::improvement(const Vector3& earlier, const Vector3& free, const Vector3& shift) {
    const Vector3 centre = free + shift;
    const Vector3 middle = (earlier + centre) / 2;
    double shares = 0;
    double lift = 0;
    double leans = 0;
    for (Node& node : nodes_) {
        node.overlap = node.height - limitAt(node, centre);
        if (node.overlap > 0) {
            const double rate =
                2 * underside_.rate(planSquare(node.x, node.z, earlier), planSquare(node.x, node.z, centre));
            node.lean = {rate * (middle.x() - node.x), rate * (middle.z() - node.z)};
            shares += node.share;
            lift += node.share * node.overlap;
            leans = std::max({leans, std::abs(node.lean.x), std::abs(node.lean.y)});
        }
    }
    // The shift is the sum of share·overlap·n, with n = (lean x, 1, lean z), and an overlap falls by about
    // n·shift. So the Jacobian is 1 + Σ share·n·nᵀ.
    OrderlessSum pushX(lift * leans);
    OrderlessSum pushZ = pushX;
    OrderlessSum xy(shares * leans);
    OrderlessSum zy = xy;
    OrderlessSum xz(shares * leans * leans);
    OrderlessSum xx = xz;
    OrderlessSum zz = xz;
    for (const auto& [index, x, z, height, share, overlap, lean] : nodes_) {
        if (overlap > 0) {
            pushX.add(share * overlap * lean.x);
            pushZ.add(share * overlap * lean.y);
            xy.add(share * lean.x);
            zy.add(share * lean.y);
            xz.add(share * (lean.x * lean.y));
            xx.add(share * (lean.x * lean.x));
            zz.add(share * (lean.y * lean.y));
        }
    }
    // The upward part is eliminated first, which treats x and z alike.
    const double upright = 1 + shares;
    const double missY = (lift - shift.y()) / upright;
    const double missX = pushX.value() - shift.x() - xy.value() * missY;
    const double missZ = pushZ.value() - shift.z() - zy.value() * missY;
    const double a = 1 + xx.value() - xy.value() * xy.value() / upright;
    const double b = xz.value() - xy.value() * zy.value() / upright;
    const double c = 1 + zz.value() - zy.value() * zy.value() / upright;
    const double stepX = (c * missX - b * missZ) / (a * c - b * b);
    const double stepZ = (a * missZ - b * missX) / (a * c - b * b);
    return {stepX, missY - (xy.value() * stepX + zy.value() * stepZ) / upright, stepZ};
}

Vector3 Contact::solve(const Vector3& earlier, const Vector3& free) {
    constexpr int wholeSteps = 12;
    constexpr int mostSteps = 400;
    const double rounding = 4e-15 * (radius_ + free.cwiseAbs().maxCoeff());
    Vector3 shift = Vector3::Zero();
    for (int attempt = 0; attempt < mostSteps; ++attempt) {
        const Vector3 step = improvement(earlier, free, shift);
        if (step.cwiseAbs().maxCoeff() <= rounding) {
            return shift + step;
        }
        // Whole steps could go round in a circle among the sets of touching nodes.
        shift += attempt < wholeSteps ? step : Vector3(step / 3);
    }
    throw RunStopped(Core::tr("The grid is too coarse for this ball's contact. Choose a finer resolution."));
}

std::optional<Vector3> Contact::press(Cloth& cloth, const Vector3& earlier, const Vector3& free) {
    for (double margin = 1e-3 * cloth.grid().spacing;;) {
        gather(cloth, free, margin);
        if (std::ranges::none_of(nodes_,
                                 [&](const Node& node) { return node.height > limitAt(node, free); })) {
            return std::nullopt;
        }
        const Vector3 shift = solve(earlier, free);
        // Pushed aside, the ball comes at most this much nearer to a node that was left out.
        const double approach = Underside::steepest * (std::abs(shift.x()) + std::abs(shift.z())) - shift.y();
        if (approach <= margin) {
            for (const Node& node : nodes_) {
                cloth.after()[node.index] = std::min(node.height, limitAt(node, free + shift));
            }
            return shift;
        }
        margin = 2 * approach;
    }
}

bool Contact::isNear(const Cloth& cloth, const Vector3& centre, double margin) {
    gather(cloth, centre, margin);
    return !nodes_.empty();
}

} // namespace bouncelab::sheet
