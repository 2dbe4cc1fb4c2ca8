#pragma once

#include "core/systems/bowl/ball.h"
#include "core/systems/ensemble/ensemble.h"

#include <vector>

namespace bouncelab::bowl {

/// The most balls in a block. The kernel's copy of them fits the first-level cache.
inline constexpr std::size_t blockCapacity = 256;

/// Successive balls, as one array for each coordinate: 66 bytes a ball in double precision.
template <class Real>
class Block {
public:
    enum Column : std::size_t { X, Y, Vx, Vy, Time, Remainder, Wait, Due, Columns };
    /// Columns are padded to a multiple of this, with balls that are never due.
    static constexpr std::size_t padding = 8;

    Block() = default;
    explicit Block(std::size_t size)
        : size_(size), stride_((size + padding - 1) / padding * padding), numbers_(stride_ * Columns),
          next_(size), faces_(size) {
        std::fill(edit(Due) + size, edit(Due) + stride_, Real(never));
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Real* column(Column which) const { return numbers_.data() + which * stride_; }
    [[nodiscard]] Next next(std::size_t i) const { return next_[i]; }
    [[nodiscard]] bool allFlying() const { return grounded_ == 0; }
    /// What reading all its positions takes from a budget.
    [[nodiscard]] Budget readingCost() const {
        return 1 + size_ / 8 + static_cast<Budget>(grounded_) * costOf(Next::Step);
    }

    [[nodiscard]] Ball<Real> get(std::size_t i) const {
        return {{column(X)[i], column(Y)[i], column(Vx)[i], column(Vy)[i]},
                {column(Time)[i], column(Remainder)[i]},
                column(Wait)[i],
                next_[i],
                faces_[i]};
    }

    void set(std::size_t i, const Ball<Real>& ball) {
        edit(X)[i] = ball.motion.x;
        edit(Y)[i] = ball.motion.y;
        edit(Vx)[i] = ball.motion.vx;
        edit(Vy)[i] = ball.motion.vy;
        edit(Time)[i] = ball.since.time;
        edit(Remainder)[i] = ball.since.remainder;
        edit(Wait)[i] = ball.wait;
        edit(Due)[i] = ball.due();
        grounded_ += static_cast<int>(isFlyingUntil(next_[i])) - static_cast<int>(isFlyingUntil(ball.next));
        next_[i] = ball.next;
        faces_[i] = ball.face;
    }

private:
    Real* edit(Column which) { return numbers_.data() + which * stride_; }

    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    int grounded_ = 0;
    std::vector<Real> numbers_;
    std::vector<Next> next_;
    std::vector<std::int8_t> faces_;
};

} // namespace bouncelab::bowl
