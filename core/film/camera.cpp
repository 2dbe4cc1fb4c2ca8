#include "core/film/camera.h"

#include "core/media/shrinking.h"

#include <Eigen/Eigenvalues>

namespace bouncelab::film {
namespace {

constexpr double widestShake = 0.08; // of the longer side; beyond it, the camera is taken to be set up anew

CameraState after(const CameraState& first, const CameraState& then) {
    return {first.middle, first.shift + then.shift, first.roll + then.roll, first.gain * then.gain,
            first.tint * then.gain + then.tint};
}

/// The brightness, and how fast it rises along `way`.
std::pair<double, double> slopeAt(const Picture& picture, Point place, Point way) {
    const double ahead = levelAt(picture, place + way);
    const double behind = levelAt(picture, place - way);
    return {(ahead + behind) / 2, (ahead - behind) / 2};
}

/// Mixes each square of four bytes.
void blendTile(const std::uint8_t* from, std::size_t stride, const std::array<std::uint16_t, 4>& weights,
               std::int16_t offset, std::uint8_t* out, std::size_t outStride, FrameSize size) {
    for (int row = 0; row < size.height; ++row, from += stride, out += outStride) {
        fillRow(out, size.width,
                [=, a = weights[0], b = weights[1], c = weights[2], d = weights[3]](std::size_t i) {
                    const auto sum = static_cast<std::uint16_t>(
                        a * from[i] + b * from[i + 1] + c * from[stride + i] + d * from[stride + i + 1] + 64);
                    const auto level = static_cast<std::int16_t>((sum >> 7) + offset);
                    return std::min<std::int16_t>(std::max<std::int16_t>(level, 0), 255);
                });
    }
}

/// For the four pixels around a place, in 128ths that add up to `total`.
std::array<std::uint16_t, 4> blendWeights(Point part, double total) {
    const auto share = [&](double of) { return static_cast<int>(std::lround(of * total)); };
    const int both = share(part.x * part.y);
    const int right = share(part.x) - both;
    const int below = share(part.y) - both;
    const auto weight = [](int value) { return static_cast<std::uint16_t>(value); };
    return {weight(share(1) - both - right - below), weight(right), weight(below), weight(both)};
}

} // namespace

void CameraFollower::findEdges(Level& level) {
    constexpr double faintest = 2;      // levels a pixel
    constexpr double votesOfRegion = 6; // so that an arm before a bare wall cannot outvote the room
    const auto [width, height] = level.picture.size;
    const auto regionOf = [size = level.picture.size](Point place) {
        return static_cast<int>(4 * place.x / size.width) + 4 * static_cast<int>(4 * place.y / size.height);
    };
    std::array<double, 16> votes{};
    level.edges.clear();
    for (int top = 2; top < height - 2; top += level.cell) {
        for (int left = 2; left < width - 2; left += level.cell) {
            Edge best;
            int steepest = 0;
            for (int y = top; y < std::min(top + level.cell, height - 2); ++y) {
                for (int x = left; x < std::min(left + level.cell, width - 2); ++x) {
                    const std::uint8_t* at = &level.picture.bytes[std::size_t{1} * y * width + x];
                    const auto across = [&](int row) { return at[row + 1] - at[row - 1]; };
                    const auto down = [&](int column) { return at[column + width] - at[column - width]; };
                    const int right = across(-width) + 2 * across(0) + across(width);
                    const int below = down(-1) + 2 * down(0) + down(1);
                    if (right * right + below * below > steepest) {
                        steepest = right * right + below * below;
                        best = {{1.0 * x, 1.0 * y}, {1.0 * right, 1.0 * below}};
                    }
                }
            }
            best.way = unit(best.way);
            std::tie(best.level, best.steepness) = slopeAt(level.picture, best.place, best.way);
            if (std::sqrt(steepest) / 8 > faintest && best.steepness > faintest) {
                best.vote = 1 / (1 + std::pow(2 * faintest / best.steepness, 2));
                votes[regionOf(best.place)] += best.vote;
                level.edges.push_back(best);
            }
        }
    }
    for (Edge& edge : level.edges) {
        edge.vote *= std::min(1.0, votesOfRegion / votes[regionOf(edge.place)]);
    }
}

void CameraFollower::takeKey(const Picture& frame) {
    const auto [width, height] = frame.size;
    sinceKey_ = {.middle = {(width - 1) / 2.0, (height - 1) / 2.0}};
    key_.middle = sinceKey_.middle;
    std::ranges::for_each(levels_, findEdges);
    swatches_.clear();
    constexpr int count = 16;
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            const Point place{(column + 0.5) * width / count, (row + 0.5) * height / count};
            swatches_.push_back({place, colourAt(frame, place)});
        }
    }
}

void CameraFollower::matchLight(const Picture& frame) {
    constexpr float dark = 10; // keeps black from giving any ratio
    std::vector<std::pair<Colour, Colour>> pairs;
    pairs.reserve(swatches_.size());
    for (const auto& [place, colour] : swatches_) {
        pairs.emplace_back(colour, colourAt(frame, place + sinceKey_.shakeAt(place)));
    }
    const double gain = medianOf(pairs, [&](const auto& pair) {
        return std::max(pair.second[0], dark) / std::max(pair.first[0], dark);
    });
    sinceKey_.gain = gain;
    for (const int plane : {1, 2}) {
        sinceKey_.tint[plane] = static_cast<float>(
            medianOf(pairs, [&](const auto& pair) { return pair.second[plane] - gain * pair.first[plane]; }));
    }
}

// Lucas and Kanade's method, with Cauchy's weights against whatever moves.
double CameraFollower::matchEdges(const Level& level) {
    constexpr double leastVotes = 7; // along a direction with fewer, nothing tells the shake
    const double factor = level.factor;
    const double arm = norm(sinceKey_.middle) / 2;
    double agreeing = 1;
    for (const double reach : {1.0, 0.5, 0.25, 0.15}) {
        Eigen::Matrix3d weighed = Eigen::Matrix3d::Zero();
        Eigen::Matrix3d agreed = Eigen::Matrix3d::Zero();
        Eigen::Vector3d pull = Eigen::Vector3d::Zero();
        double all = 0;
        agreeing = 0;
        for (const Edge& edge : level.edges) {
            const Point place = edge.place * factor + Point{factor - 1, factor - 1} / 2;
            const Point way = edge.way;
            const auto [seen, steepness] =
                slopeAt(level.picture, edge.place + sinceKey_.shakeAt(place) / factor, way);
            all += edge.vote;
            if (steepness < (0.65 - 0.4 * reach) * edge.steepness * sinceKey_.gain) {
                continue; // it has gone, and would pull for ever
            }
            const double miss = (edge.level - seen / sinceKey_.gain) / (0.7 * edge.steepness);
            const double noise = 1.5 / edge.steepness;
            const double weight = edge.vote / (reach * reach + noise * noise + miss * miss);
            const Eigen::Vector3d row(way.x, way.y, dot(way, leftOf(place - sinceKey_.middle)) / arm);
            const Eigen::Matrix3d square = row * row.transpose();
            weighed += weight * square;
            pull += weight * miss * row;
            if (std::abs(miss) < 0.5 + reach + noise) {
                agreed += edge.vote * square;
                agreeing += edge.vote;
            }
        }
        agreeing = all > 2 * leastVotes ? agreeing / all : 1;
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> directions;
        directions.computeDirect(weighed);
        Eigen::Vector3d step = Eigen::Vector3d::Zero();
        for (int i = 0; i < 3; ++i) {
            if (const Eigen::Vector3d way = directions.eigenvectors().col(i);
                way.dot(agreed * way) > leastVotes) {
                step += way * (factor * way.dot(pull) / directions.eigenvalues()[i]);
            }
        }
        sinceKey_.shift = sinceKey_.shift + Point{step[0], step[1]};
        sinceKey_.roll += step[2] / arm;
        if (step.norm() < 0.02) {
            break;
        }
    }
    return agreeing;
}

CameraState CameraFollower::follow(const Picture& frame) {
    const Picture* larger = &frame;
    unsigned factor = 1;
    for (Level& level : levels_) {
        Picture& picture = level.picture;
        picture.size = {frame.size.width / static_cast<int>(level.factor),
                        frame.size.height / static_cast<int>(level.factor)};
        picture.bytes.resize(picture.size.area());
        shrinkPlane(larger->bytes.data(), larger->size.width, 8, level.factor / factor, picture.size,
                    picture.bytes.data(), picture.size.width);
        larger = &picture;
        factor = level.factor;
    }
    if (swatches_.empty()) {
        takeKey(frame);
        return key_;
    }
    matchLight(frame);
    double agreeing = matchEdges(levels_[0]);
    if (agreeing < 0.85) { // perhaps a jerk, which only the coarse level can reach
        const CameraState near = sinceKey_;
        matchEdges(levels_[1]);
        if (const double far = matchEdges(levels_[0]); far > agreeing + 0.05) {
            agreeing = far;
        } else {
            sinceKey_ = near;
        }
    }
    CameraState state = after(key_, sinceKey_);
    const double arm = norm(state.middle);
    const double shake = norm(state.shift) + std::abs(state.roll) * arm;
    const bool isAstray = shake > widestShake * std::max(frame.size.width, frame.size.height) ||
                          !Interval{0.55, 1.8}.contains(state.gain);
    if (isAstray || agreeing < 0.6) {
        key_ = isAstray ? CameraState{} : state;
        takeKey(frame);
        state = key_;
    }
    if (shake < 0.1) { // a tripod
        state.shift = {};
        state.roll = 0;
    }
    state.isJolted = isAstray || agreeing < 0.3;
    return state;
}

void steady(const Picture& frame, const CameraState& camera, Picture& steadied) {
    constexpr int tile = 32; // a roll is a shift that differs from tile to tile
    const auto [width, height] = frame.size;
    const double total = std::round(128 / camera.gain);
    if (camera.shift == Point{} && camera.roll == 0 && total == 128 && camera.tint.norm() < 0.5) {
        steadied = frame;
        return;
    }
    steadied.size = frame.size;
    steadied.bytes.resize(frame.bytes.size());
    // A plane with its edges drawn out, so that no tile needs a check.
    const int rim = static_cast<int>(norm(camera.shift) + std::abs(camera.roll) * (width + height)) + 2;
    const int stride = width + 2 * rim + tile;
    std::vector<std::uint8_t> padded(std::size_t{1} * stride * (height + 2 * rim));
    for (std::size_t plane = 0; plane < 3; ++plane) {
        for (int y = 0; y < height + 2 * rim; ++y) {
            const std::uint8_t* row =
                &frame.bytes[(plane * height + std::clamp(y - rim, 0, height - 1)) * width];
            std::uint8_t* out = std::fill_n(&padded[std::size_t{1} * y * stride], rim, row[0]);
            std::fill_n(std::copy_n(row, width, out), rim + tile, row[width - 1]);
        }
        const double black = blackLevels[plane];
        const auto offset = static_cast<std::int16_t>(
            std::lround(black - (camera.tint[static_cast<int>(plane)] + black) * total / 128));
        for (int top = 0; top < height; top += tile) {
            for (int left = 0; left < width; left += tile) {
                const Point shake = camera.shakeAt({left + tile / 2.0, top + tile / 2.0});
                const Point whole{std::floor(shake.x), std::floor(shake.y)};
                blendTile(
                    &padded[static_cast<std::size_t>((top + rim + whole.y) * stride + left + rim + whole.x)],
                    stride, blendWeights(shake - whole, total), offset,
                    &steadied.bytes[(plane * height + top) * width + left], width,
                    {std::min(tile, width - left), std::min(tile, height - top)});
            }
        }
    }
}

} // namespace bouncelab::film
