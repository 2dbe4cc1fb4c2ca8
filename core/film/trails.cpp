#include "core/film/trails.h"

#include "core/base/task.h"

#include <Eigen/LU>

namespace bouncelab::film {
namespace {

using BlobChain = std::deque<const Blob*>;

/// About 1 where two blobs differ as much as one ball's can from frame to frame.
double unlikeness(const Blob& a, const Blob& b) {
    return 2 * std::abs(a.width - b.width) / (std::max(a.width, b.width) + 1) +
           (a.colour - b.colour).norm() / (std::max(a.contrast, b.contrast) + 10);
}

class TrailGrower {
public:
    TrailGrower(const Sightings& sightings, TrailShape shape, FrameSize size)
        : sightings_(sightings), shape_(shape), longestStep_(0.3 * std::max(size.width, size.height)) {
        for (std::size_t index = 0; index < sightings.size(); ++index) {
            isUsed_.emplace_back(sightings[index].size());
            if (!sightings[index].empty()) {
                firstFrame_ = sightings[index][0].frame - static_cast<int>(index);
            }
        }
    }

    std::vector<Trail> all() {
        std::vector<Trail> trails;
        for (const std::vector<Blob>& blobs : sightings_) {
            checkpoint();
            for (const Blob& blob : blobs) {
                if (const BlobChain chain = isFree(blob) ? longestFrom(blob) : BlobChain{};
                    chain.size() >= 4) {
                    Trail& trail = trails.emplace_back();
                    for (const Blob* member : chain) {
                        trail.push_back(*member);
                        use(*member) = 1;
                    }
                }
            }
        }
        return trails;
    }

private:
    [[nodiscard]] std::span<const Blob> blobsOf(int frame) const {
        const auto index = static_cast<std::size_t>(frame - firstFrame_);
        return index < sightings_.size() ? sightings_[index] : std::span<const Blob>();
    }
    char& use(const Blob& blob) {
        return isUsed_[blob.frame - firstFrame_][&blob - blobsOf(blob.frame).data()];
    }
    bool isFree(const Blob& blob) { return !blob.isRepeat && use(blob) == 0; }

    /// The two likeliest blobs to follow `last`, given what it costs to be in their place.
    template <class Cost>
    std::vector<const Blob*> followers(const Blob& last, Cost costOf) {
        std::vector<std::pair<double, const Blob*>> found;
        for (int frame = last.frame + 1; frame <= last.frame + 4 && found.empty(); ++frame) {
            for (const Blob& blob : blobsOf(frame)) {
                if (isFree(blob) && unlikeness(last, blob) < 0.8) {
                    if (const double cost = costOf(blob) + unlikeness(last, blob); cost < 1.5) {
                        found.emplace_back(cost, &blob);
                    }
                }
            }
        }
        std::ranges::sort(found);
        std::vector<const Blob*> best;
        for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), 2); ++i) {
            best.push_back(found[i].second);
        }
        return best;
    }

    BlobChain longestFrom(const Blob& first) {
        BlobChain longest;
        const auto leap = [&](const Blob& blob) {
            return 1.5 * norm(blob.place - first.place) / longestStep_;
        };
        for (const Blob* second : followers(first, leap)) {
            const Point step = second->place - first.place;
            const auto swerve = [&](const Blob& blob) {
                const Point miss = blob.place - second->place -
                                   step * ((blob.time - second->time) / (second->time - first.time));
                return std::abs(miss.x) / (1.5 + first.width / 4 + norm(step) / 4) +
                       std::abs(miss.y) / (longestStep_ / 8 + norm(step) / 2);
            };
            for (const Blob* third : followers(*second, swerve)) {
                BlobChain chain{&first, second, third};
                while (extend(chain, 1)) {
                }
                while (chain.size() > 3 && extend(chain, -1)) {
                }
                if (chain.size() > longest.size()) {
                    longest = std::move(chain);
                }
                if (longest.size() > 12) {
                    return longest;
                }
            }
        }
        return longest;
    }

    /// Sets `basis_` to the few blobs that the next is foretold from, ending with the nearest.
    void chooseBasis(const BlobChain& chain, int way) {
        const std::size_t reach =
            shape_ == TrailShape::Arc ? chain.size() : std::min<std::size_t>(chain.size(), 5);
        const std::size_t count = std::min<std::size_t>(reach, 12);
        basis_.clear();
        for (std::size_t i = count; i-- > 0;) {
            const std::size_t back = i * (reach - 1) / (count - 1);
            basis_.push_back(*chain[way > 0 ? chain.size() - 1 - back : back]);
        }
    }

    bool extend(BlobChain& chain, int way) {
        chooseBasis(chain, way);
        const Parabola path(basis_);
        const Blob& end = basis_.back();
        const double width = medianOf(basis_, &Blob::width);
        const Box box = boxAround(basis_);
        const double span = std::abs(end.time - basis_.front().time);
        const int frames = std::abs(end.frame - basis_.front().frame);
        const bool isArc = shape_ == TrailShape::Arc;
        // Drag and perspective bend an arc by a share of its size.
        const double near = 0.8 + (isArc ? 0.12 : 0.4) * width + (isArc ? 0.015 : 0.15) * box.y.length();
        const int longestGap =
            isArc ? std::min(3 + frames / 2, 40) : std::min(static_cast<int>(chain.size()), 30);
        for (int gap = 1; gap <= longestGap; ++gap) {
            const Blob* best = nullptr;
            double least = HUGE_VAL;
            for (const Blob& blob : blobsOf(end.frame + way * gap)) {
                if (!areAlike(width, blob.width) || (!isArc && use(blob) != 0)) {
                    continue;
                }
                const double ahead = std::abs(blob.time - end.time) / span;
                const Point step = path.velocityAt(blob.time) * (span / frames);
                if (blob.isRepeat && norm(step) > 0.6) {
                    continue;
                }
                Point miss = blob.place - path.at(blob.time);
                const double wholeMiss = norm(miss);
                // A film that was brought to another rate has stamps that are off by up to half a frame.
                miss = miss - step * std::clamp(dot(miss, step) / (dot(step, step) + 1e-9), -0.5, 0.5);
                if (!isArc && ahead > 0.6) { // after a gap, only the line of a swing is known
                    miss = {blob.place.x - end.place.x, 0};
                }
                const double off = norm(miss) / (near * (isArc ? 1 + std::min(ahead, 1.0) : 1));
                if (off >= 1) {
                    continue;
                }
                double unlike = HUGE_VAL;
                for (const Blob& known : basis_) {
                    unlike = std::min(unlike, unlikeness(known, blob));
                }
                if (const double cost = off + wholeMiss / (near + norm(step)) + 2 * unlike;
                    unlike < 0.65 && cost < least) {
                    least = cost;
                    best = &blob;
                }
            }
            if (best != nullptr) {
                chain.insert(way > 0 ? chain.end() : chain.begin(), best);
                return true;
            }
        }
        return false;
    }

    const Sightings& sightings_;
    TrailShape shape_;
    double longestStep_;
    int firstFrame_ = 0;
    std::vector<std::vector<char>> isUsed_;
    std::vector<Blob> basis_;
};

} // namespace

Parabola::Parabola(std::span<const Blob> blobs) : middle((blobs.front().time + blobs.back().time) / 2) {
    const double half = std::abs(blobs.back().time - middle);
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Matrix<double, 3, 2> sums = Eigen::Matrix<double, 3, 2>::Zero();
    for (const Blob& blob : blobs) {
        const double u = (blob.time - middle) / half;
        const Eigen::Vector3d powers(1, u, u * u / 2);
        normal += powers * powers.transpose();
        sums += powers * Eigen::RowVector2d(blob.place.x, blob.place.y);
    }
    const Eigen::Matrix3d inverse = normal.inverse();
    const Eigen::Matrix<double, 3, 2> terms = inverse * sums;
    place = {terms(0, 0), terms(0, 1)};
    velocity = Point{terms(1, 0), terms(1, 1)} / half;
    acceleration = Point{terms(2, 0), terms(2, 1)} / (half * half);
    for (const Blob& blob : blobs) {
        const Point miss = blob.place - at(blob.time);
        scatter += dot(miss, miss);
    }
    scatter = std::sqrt(scatter / std::max(static_cast<double>(blobs.size()) - 3, 1.0));
    accelerationError = std::max(scatter, 0.15) * std::sqrt(inverse(2, 2)) / (half * half);
}

Point Parabola::at(double time) const {
    const double since = time - middle;
    return place + (velocity + acceleration * (since / 2)) * since;
}

bool areAlike(double width, double otherWidth) {
    return std::max(width, otherWidth) < 1.5 * std::min(width, otherWidth) + 1;
}

Box boxAround(std::span<const Blob> blobs) {
    Box box = emptyBox;
    for (const Blob& blob : blobs) {
        box = joined(box, blob.place);
    }
    return box;
}

double usualStep(const Trail& trail) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        steps.push_back(trail[i].time - trail[i - 1].time);
    }
    return medianValue(std::move(steps));
}

std::vector<Trail> trailsIn(const Sightings& sightings, TrailShape shape, FrameSize size) {
    return TrailGrower(sightings, shape, size).all();
}

} // namespace bouncelab::film
