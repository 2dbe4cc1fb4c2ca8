#pragma once

#include "core/base/large_vector.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace bouncelab::arena {

/// The time of each ball's coming event, in a knockout tournament. A change replays one ball's matches,
/// without a branch, and costs the same whether events are seconds or nanoseconds apart.
class EventQueue {
public:
    explicit EventQueue(std::size_t balls) : balls_(balls), nodes_(2 * balls) {
        for (std::uint32_t ball = 0; ball < balls; ++ball) {
            nodes_[balls + ball] = {std::bit_cast<std::uint64_t>(HUGE_VAL), ball};
        }
        replayAll();
    }

    [[nodiscard]] std::uint32_t first() const { return nodes_[1].ball(); }
    [[nodiscard]] double firstTime() const { return nodes_[1].time(); }
    [[nodiscard]] double timeOf(std::uint32_t ball) const { return nodes_[balls_ + ball].time(); }

    /// Neither `time` nor `urgency` is negative. Of events at one time the most urgent comes first, and then
    /// the lowest ball.
    void book(std::uint32_t ball, double time, float urgency) {
        Node winner{std::bit_cast<std::uint64_t>(time + 0.0),
                    std::uint64_t{~std::bit_cast<std::uint32_t>(urgency)} << 32U | ball};
        std::size_t node = balls_ + ball;
        for (; node > 1; node /= 2) {
            nodes_[node] = winner;
            winner = earlier(winner, nodes_[node ^ 1U]);
        }
        nodes_[1] = winner;
    }

    /// Whether any ball but these two, of which one is first, has an event up to `time`.
    [[nodiscard]] bool hasOtherUpTo(double time, std::uint32_t one, std::uint32_t other) const {
        const auto limit = std::bit_cast<std::uint64_t>(time);
        unsigned found = 0;
        for (const auto& [ball, partner] : {std::pair{one, other}, {other, one}}) {
            for (std::size_t node = balls_ + ball; node > 1; node /= 2) {
                const Node& rival = nodes_[node ^ 1U];
                found |= static_cast<unsigned>(rival.timeBits <= limit) &
                         static_cast<unsigned>(rival.ball() != partner);
            }
        }
        return found != 0;
    }

    /// Appends the balls that have an event up to `time`.
    void listUpTo(double time, std::vector<std::uint32_t>& balls, std::size_t node = 1) const {
        if (nodes_[node].time() > time) {
            return;
        }
        if (node >= balls_) {
            balls.push_back(nodes_[node].ball());
        } else {
            listUpTo(time, balls, 2 * node);
            listUpTo(time, balls, 2 * node + 1);
        }
    }

    /// The first of the 2^-depth of all balls to which `ball` belongs. Its event is some 2^depth events away.
    [[nodiscard]] std::uint32_t firstAround(std::uint32_t ball, int depth) const {
        const std::size_t leaf = balls_ + ball;
        return nodes_[leaf >> std::max(static_cast<int>(std::bit_width(leaf)) - 1 - depth, 0)].ball();
    }

    void prefetchMatchesOf(std::uint32_t ball) const {
        constexpr std::size_t cachedNodes = 1U << 13U;
        for (std::size_t node = balls_ + ball; node > cachedNodes; node /= 2) {
            prefetch(&nodes_[node]);
        }
    }

    /// No event is earlier than `span`.
    void shiftBack(double span) {
        for (std::size_t node = balls_; node < nodes_.size(); ++node) {
            nodes_[node].timeBits = std::bit_cast<std::uint64_t>(nodes_[node].time() - span);
        }
        replayAll();
    }

    [[nodiscard]] std::size_t footprint() const { return nodes_.size() * sizeof(Node); }

private:
    /// Numbers that are not negative are in the order of their bits.
    struct Node {
        std::uint64_t timeBits = 0;
        std::uint64_t rank = 0;

        [[nodiscard]] double time() const { return std::bit_cast<double>(timeBits); }
        [[nodiscard]] std::uint32_t ball() const { return static_cast<std::uint32_t>(rank); }
    };

    static Node earlier(Node a, Node b) {
        const std::uint64_t takesB =
            b.timeBits < a.timeBits + (b.rank < a.rank ? 1U : 0U) ? ~std::uint64_t{0} : 0;
        return {a.timeBits ^ ((a.timeBits ^ b.timeBits) & takesB), a.rank ^ ((a.rank ^ b.rank) & takesB)};
    }

    void replayAll() {
        for (std::size_t node = balls_ - 1; node > 0; --node) {
            nodes_[node] = earlier(nodes_[2 * node], nodes_[2 * node + 1]);
        }
    }

    std::size_t balls_;
    LargeVector<Node> nodes_; ///< Node n holds the winner of 2n and 2n + 1, and the last half are the balls.
};

} // namespace bouncelab::arena
