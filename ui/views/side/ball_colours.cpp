#include "ui/views/side/ball_colours.h"

#include "ui/views/side/annotations.h"
#include "ui/views/side/followed_trail.h"
#include "ui/widgets/drawing/ticks.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

struct BallKey {
    Q_DECLARE_TR_FUNCTIONS(BallKey)
};

/// A round number that depends on the scenario alone, so that a colour means the same all through a run.
double topOfScale(const Frame& frame) {
    const double speed = frame.stage->highSpeed();
    if (!(speed > 0)) {
        return 1;
    }
    const double step = roundStep(speed / 8);
    return step * std::ceil(speed / step);
}

QRgb colourOfSide(bool isLeft, theme::Style style) {
    return theme::ballColour(isLeft ? 0.1 : 1, style);
}

std::vector<QRgb> plainColours(const Frame& frame, theme::Style style) {
    const std::size_t balls = frame.positions.size();
    const std::span<const std::string> own = frame.stage->ballColours();
    std::vector<QRgb> colours;
    if (isGas(frame)) {
        // Shades by number would look like a temperature. The radii are of the listed balls, and one for the
        // rest.
        const std::size_t kinds = frame.stage->ballRadii().size();
        colours.assign(balls, theme::ballColour(0.25, style));
        std::fill_n(colours.begin(), kinds > 0 && kinds < balls ? kinds - 1 : 0, theme::ballColour(1, style));
    }
    for (std::size_t ball = 0; ball < std::min(own.size(), balls); ++ball) {
        if (ball == colours.size()) {
            colours.push_back(shadeOfBall(ball, balls, style));
        }
        if (!own[ball].empty()) {
            colours[ball] = theme::greyInPrint(QColor(QString::fromStdString(own[ball])).rgb(), style);
        }
    }
    return colours;
}

std::vector<QRgb> tellingColours(const Frame& frame, BallColouring colouring, theme::Style style) {
    const auto& shades = ballShades(style);
    const std::array sides{colourOfSide(false, style), colourOfSide(true, style)};
    const double top = topOfScale(frame);
    // By the square root, so that a gas which has cooled still shows its differences.
    const auto shadeOfSpeed = [&](double speed) {
        return shades[static_cast<std::size_t>((speed < top ? std::sqrt(speed / top) : 1) *
                                               (shadeCount - 1))];
    };
    std::vector<QRgb> colours;
    colours.reserve(frame.details.size());
    for (const BallDetail& ball : frame.details) {
        colours.push_back(colouring == BallColouring::Side ? sides[ball.beganLeft ? 1 : 0]
                                                           : shadeOfSpeed(ball.speed));
    }
    return colours;
}

/// They overlap, and would bury the others. Balls are released by number, so they are the last that are not
/// inside.
void hideWaiting(const Frame& frame, const Census& census, std::vector<QRgb>& colours) {
    for (std::size_t ball = colours.size(), left = census.waiting; left > 0 && ball-- > 0;) {
        if (!frame.details[ball].isInside) {
            colours[ball] = ball == frame.followedBody ? colours[ball] : unseen; // its ring would be empty
            --left;
        }
    }
}

/// Paints the backing and the title, and gives the room under that.
QRectF beginKey(QPainter& painter, const Viewport& viewport, const QString& title, QSizeF room) {
    constexpr double titleHeight = 22;
    painter.setFont(theme::font(11));
    QRectF box(0, 0, std::max(room.width(), QFontMetricsF(painter.font()).horizontalAdvance(title)),
               room.height() + titleHeight);
    box.moveBottomRight({viewport.size.width() - 14, viewport.size.height() - 28});
    paintBacking(painter, box, viewport.style);
    painter.setPen(viewport.ink(theme::sceneLine));
    painter.drawText(box, Qt::AlignLeft | Qt::TextDontClip, title);
    return box.adjusted(0, titleHeight, 0, 0);
}

void paintEntry(QPainter& painter, QPointF left, const QString& text) {
    painter.drawText(QRectF(left.x(), left.y() - 8, 1, 16), Qt::AlignVCenter | Qt::TextDontClip, text);
}

void paintSpeedKey(QPainter& painter, const Viewport& viewport, double top) {
    const QRectF room = beginKey(painter, viewport, BallKey::tr("Speed (m/s)"), {64, 96});
    const QRectF bar(room.topLeft(), QSizeF(12, 90));
    QLinearGradient ramp(bar.bottomLeft(), bar.topLeft());
    for (const double place : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        ramp.setColorAt(place, QColor(theme::ballColour(place, viewport.style)));
    }
    for (const Tick& tick : std::vector<Tick>{{0, displayNumber(0)},
                                              {0.5, displayNumber(top / 4)},
                                              {1, QStringLiteral("≥ ") + displayNumber(top)}}) {
        const double y = std::lerp(bar.bottom(), bar.top(), tick.value);
        painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
        paintEntry(painter, {bar.right() + 6, y}, tick.label);
    }
    painter.fillRect(bar, ramp);
}

void paintSideKey(QPainter& painter, const Viewport& viewport) {
    const QRectF room = beginKey(painter, viewport, BallKey::tr("Began on the"), {64, 30});
    for (const bool isLeft : {true, false}) {
        const QPointF at = room.topLeft() + QPointF(5, isLeft ? 4 : 22);
        painter.setPen(viewport.ink(theme::sceneLine));
        paintEntry(painter, at + QPointF(11, 0), isLeft ? BallKey::tr("left") : BallKey::tr("right"));
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(colourOfSide(isLeft, viewport.style)));
        painter.drawEllipse(at, 5, 5);
    }
}

} // namespace

const std::array<QRgb, shadeCount>& ballShades(theme::Style style) {
    static const auto colours = [] {
        std::array<std::array<QRgb, shadeCount>, 3> tables{};
        for (std::size_t table = 0; table < tables.size(); ++table) {
            for (std::size_t i = 0; i < shadeCount; ++i) {
                tables[table][i] = theme::ballColour(static_cast<double>(i) / (shadeCount - 1),
                                                     static_cast<theme::Style>(table));
            }
        }
        return tables;
    }();
    return colours[static_cast<std::size_t>(style)];
}

QRgb shadeOfBall(std::size_t ball, std::size_t balls, theme::Style style) {
    return balls == 1 ? theme::inScene(theme::orange, style).rgb()
                      : ballShades(style)[ball * (shadeCount - 1) / (balls - 1)];
}

bool canColour(const Frame& frame) {
    return !frame.details.empty();
}

std::vector<QRgb> coloursOf(const Frame& frame, BallColouring colouring, theme::Style style) {
    std::vector<QRgb> colours = colouring == BallColouring::Plain || !canColour(frame)
                                    ? plainColours(frame, style)
                                    : tellingColours(frame, colouring, style);
    if (isGas(frame) && canColour(frame) && frame.census) {
        hideWaiting(frame, *frame.census, colours);
    }
    return colours;
}

QRgb markColourOn(QRgb ball) {
    constexpr int darkest = 95;
    return qGray(ball) < darkest ? theme::paper.rgb() : theme::sceneBackground.rgb();
}

void paintBallKey(QPainter& painter, const Viewport& viewport, const Frame& frame, BallColouring colouring) {
    if (colouring == BallColouring::Speed && canColour(frame)) {
        paintSpeedKey(painter, viewport, topOfScale(frame));
    } else if (colouring == BallColouring::Side && canColour(frame)) {
        paintSideKey(painter, viewport);
    }
}

} // namespace bouncelab
