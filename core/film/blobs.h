#pragma once

#include "core/film/backgrounds.h"

namespace bouncelab::film {

/// Something that moves, in one frame. Lengths are in pixels of the steadied, reduced frame.
struct Blob {
    double time = 0;
    int frame = 0; ///< Its number.
    Point place;
    Point shake;
    double width = 0; ///< The axes of the ellipse with the same moments.
    double length = 0;
    double fill = 0;     ///< Its area over that of the ellipse; 1 for a ball, blurred or not.
    double contrast = 0; ///< Against the background.
    double shade = 0;    ///< The share of it that could be the background in shadow.
    Colour colour;
    bool isRepeat = false; ///< It was in the same place in the frame before.
};

/// A ball may touch its shadow, a hand or a spring, and then only its colour sets it apart. But it may also
/// have many colours. So each frame is read both ways.
enum Reading { Wholes, Parts, ReadingCount };
using Blobs = std::array<std::vector<Blob>, ReadingCount>;

class BlobFinder {
public:
    /// A keen one takes fainter blobs, and more of them.
    explicit BlobFinder(bool isKeen) : isKeen_(isKeen) {}

    /// Leaves out those that the frame's edge cuts.
    Blobs find(const SteadyFrame& frame, const Background& before, const Background& after);

private:
    struct Pixel {
        int x = 0;
        int y = 0;
        Colour colour; ///< This and the next are stressed().
        Colour behind;
        float change = 0; ///< In which a shadow counts for less.
        bool isShade = false;
        bool isTaken = false;
    };
    class Moments;

    void markChanges(const SteadyFrame& frame, const Background& before, const Background& after);
    /// Gives the marked pixels that hang together with this one, and unmarks them.
    std::vector<int> takePatch(int start);
    void gather(std::vector<int> patch, const Picture& picture, const Background& before,
                const Background& after);
    [[nodiscard]] Moments whole() const;
    /// Takes the most striking colour that is left, as far as it reaches.
    Moments takePart();
    template <class Visit>
    void forNeighbours(const Pixel& pixel, Visit visit) const;

    bool isKeen_;
    FrameSize size_;
    float faintest_ = 0; ///< The least change that is not noise.
    std::vector<std::uint8_t> changes_;
    std::vector<std::uint8_t> marks_;
    std::vector<Pixel> pixels_; ///< Of one patch.
    std::vector<int> slots_;    ///< For each pixel of the frame, its place in `pixels_`, or −1.
};

} // namespace bouncelab::film
