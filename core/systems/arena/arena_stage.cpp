#include "core/systems/arena/arena_stage.h"

#include "core/systems/arena/piece.h"

namespace bouncelab::arena {
namespace {

class ArenaStage final : public Stage {
public:
    explicit ArenaStage(const Parameters& parameters) : pieces_(piecesOf(parameters)) {
        bounds_ = boxOf({parameters.number(keys::arena::x), parameters.number(keys::arena::y)});
        for (const Piece& piece : pieces_) {
            bounds_ = joined(bounds_, piece.box());
        }
        bounds_ = widened(bounds_, 0.05);
    }

    [[nodiscard]] Box bounds() const override { return bounds_; }

    [[nodiscard]] Drawing draw(const Snapshot& /*world*/, const StageOptions& options) const override {
        Drawing drawing;
        for (const Piece& piece : pieces_) {
            for (std::size_t peg = 0; piece.type == PieceType::Pegs && peg < piece.rows * piece.columns;
                 ++peg) {
                drawing.emplace_back(Oval{piece.peg(peg / piece.columns, peg % piece.columns),
                                          {piece.radius, piece.radius},
                                          Ink::Surface});
            }
            drawing.emplace_back(Path{piece.outline(options.visible.x.length() / 5000, options.visible),
                                      piece.isExit ? Ink::Exit : Ink::Surface});
        }
        return drawing;
    }

private:
    std::vector<Piece> pieces_;
    Box bounds_;
};

} // namespace

std::unique_ptr<Stage> makeStage(const Parameters& parameters, double /*duration*/) {
    return std::make_unique<ArenaStage>(parameters);
}

} // namespace bouncelab::arena
