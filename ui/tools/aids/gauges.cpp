#include "ui/tools/aids/gauges.h"

#include "core/base/numbers.h"
#include "core/math/plane.h"
#include "core/scenario/aid_keys.h"
#include "ui/document/document.h"
#include "ui/views/side/annotations.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"

#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>

#include <numbers>

namespace bouncelab {
namespace {

struct Gauges {
    Q_DECLARE_TR_FUNCTIONS(Gauges)
};

constexpr double gripReach = 9; // pixels
constexpr double farthestPixel = 2e4;

/// The power of ten of metres that is just under a pixel or two.
double grainOf(const Viewport& viewport) {
    return std::pow(10.0, std::floor(std::log10(2 / viewport.scale)));
}

double snapped(double metres, const Viewport& viewport) {
    return std::clamp(roundedTo(std::round(metres / grainOf(viewport)) * grainOf(viewport), 15), -1e30,
                      1e30) +
           0.0;
}

QString metresText(double metres, const Viewport& viewport) {
    return Gauges::tr("%1 m").arg(displayNumber(snapped(metres, viewport), 12));
}

/// Words on a plate, which stays within the picture.
void paintTag(QPainter& painter, const Viewport& viewport, QPointF centre, const QString& words,
              QColor colour) {
    painter.setFont(theme::font(12, true));
    QRectF box({}, QFontMetricsF(painter.font()).size(0, words));
    const QPointF half = box.center() + QPointF(8, 6);
    box.moveCenter({std::max(half.x(), std::min(centre.x(), viewport.size.width() - half.x())),
                    std::max(half.y(), std::min(centre.y(), viewport.size.height() - half.y()))});
    paintBacking(painter, box.adjusted(3, 3, -3, -3), viewport.style);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, words);
}

/// Something that is set by a few points. A drag or the keys move one of them, or all together.
class PointGauge : public QObject, public SceneTool {
public:
    PointGauge(Document& document, View2D& view, FlagKey flag, NumbersKey key, std::vector<QPointF> usual)
        : QObject(&view), document_(document), view_(view), flag_(flag), key_(key), usual_(std::move(usual)) {
        view.installEventFilter(this);
        connect(&document, &Document::replaced, this, [this] { keyed_.clear(); });
        connect(&document, &Document::changed, this, [this] { setKeyed(hasKeys()); });
    }

    [[nodiscard]] bool isOn() const { return document_.scenario().view.flag(flag_); }
    [[nodiscard]] bool hasKeys() const { return !keyed_.empty(); }

    /// Gives it the view's keys, at first for the whole, or takes them away.
    void setKeyed(bool keyed) {
        if (!keyed || !isOn()) {
            keyed_.clear();
        } else if (keyed_.empty()) {
            chooseHandle(0);
        }
        view_.update();
    }

    void paint(QPainter& painter, const Viewport& viewport, bool onScreen) final {
        const std::vector<Point> points = pointsIn(viewport);
        const auto isFar = [&](Point point) {
            return !(viewport.pixel(point).manhattanLength() < farthestPixel);
        };
        if (points.empty() || std::ranges::any_of(points, isFar)) {
            return;
        }
        painter.save();
        paintAt(painter, viewport, points);
        painter.setPen(QPen(viewport.ink(theme::sky), 1.5));
        painter.setBrush(Qt::NoBrush);
        for (const Point point : std::span(points).first(onScreen ? points.size() : 0)) {
            painter.drawEllipse(viewport.pixel(point), 5, 5);
        }
        painter.setPen(QPen(viewport.ink(theme::yellow), 2));
        for (const std::size_t index : std::span(keyed_).first(onScreen ? keyed_.size() : 0)) {
            painter.drawEllipse(viewport.pixel(points[index]), 10, 10);
        }
        painter.restore();
    }

    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Viewport& viewport) const final {
        return !heldAt(pixel, viewport).empty();
    }

    void startDrag(QPointF pixel, const Viewport& viewport) final {
        held_ = heldAt(pixel, viewport);
        from_ = viewport.metres(pixel);
        before_ = pointsIn(viewport);
    }

    void dragTo(QPointF pixel, const Viewport& viewport) final {
        movePoints(before_, held_, viewport.metres(pixel) - from_, viewport);
    }

    void endDrag() final {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (!hasKeys()) {
            return false;
        }
        if (event->type() == QEvent::MouseButtonPress) {
            setKeyed(false);
        } else if (event->type() == QEvent::ShortcutOverride &&
                   static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            event->accept(); // or it would leave the projector
        }
        return event->type() == QEvent::KeyPress && takeKey(*static_cast<QKeyEvent*>(event));
    }

    virtual void paintAt(QPainter& painter, const Viewport& viewport,
                         const std::vector<Point>& points) const = 0;
    /// Whether a drag from here moves the whole.
    [[nodiscard]] virtual bool covers(Point place, const std::vector<Point>& points, double reach) const = 0;

private:
    /// The whole, and then the last two points: a ruler's ends or a protractor's arms.
    static constexpr std::size_t handleCount = 3;

    void chooseHandle(std::size_t handle) {
        handle_ = handle;
        keyed_.clear();
        for (std::size_t i = 0; i < usual_.size(); ++i) {
            if (handle == 0 || i + handleCount == usual_.size() + handle) {
                keyed_.push_back(i);
            }
        }
    }

    bool takeKey(const QKeyEvent& key) {
        const bool shift = key.modifiers().testFlag(Qt::ShiftModifier);
        const std::optional<Point> arrow = arrowStep(key);
        const std::optional<Viewport> shown = view_.viewport();
        if (key.key() == Qt::Key_Escape) {
            keyed_.clear();
        } else if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
            chooseHandle((handle_ + (shift ? handleCount - 1 : 1)) % handleCount);
        } else if (arrow && !shift && shown) {
            const Viewport viewport{shown->size / theme::magnification(), shown->centre,
                                    shown->scale / theme::magnification()};
            // Ten grains, or with Ctrl one.
            movePoints(pointsIn(viewport), keyed_, *arrow * (100 * grainOf(viewport)), viewport);
            view_.reveal(pointsIn(viewport)[keyed_.front()]);
        } else {
            return false;
        }
        view_.update();
        return true;
    }

    void movePoints(const std::vector<Point>& points, const std::vector<std::size_t>& moved, Point way,
                    const Viewport& viewport) {
        const Point step{snapped(way.x, viewport), snapped(way.y, viewport)};
        std::vector<double> numbers;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point point = points[i] + (std::ranges::count(moved, i) > 0 ? step : Point());
            numbers.insert(numbers.end(), {snapped(point.x, viewport), snapped(point.y, viewport)});
        }
        document_.setView(key_, numbers);
    }

    /// None while it is switched off.
    [[nodiscard]] std::vector<Point> pointsIn(const Viewport& viewport) const {
        const std::vector<double>& numbers = document_.scenario().view.numbers(key_);
        std::vector<Point> points;
        for (std::size_t i = 0; isOn() && i < usual_.size(); ++i) {
            const Point usual = viewport.metres(
                {usual_[i].x() * viewport.size.width(), usual_[i].y() * viewport.size.height()});
            points.push_back(numbers.empty() ? Point{snapped(usual.x, viewport), snapped(usual.y, viewport)}
                                             : Point{numbers[2 * i], numbers[2 * i + 1]});
        }
        return points;
    }

    [[nodiscard]] std::vector<std::size_t> heldAt(QPointF pixel, const Viewport& viewport) const {
        const std::vector<Point> points = pointsIn(viewport);
        const Point place = viewport.metres(pixel);
        const double reach = gripReach / viewport.scale;
        std::vector<std::size_t> all;
        // Of three, the first is the centre, which takes the others along.
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (norm(points[i] - place) <= reach && (i > 0 || points.size() == 2)) {
                return {i};
            }
            all.push_back(i);
        }
        return !points.empty() && covers(place, points, reach) ? all : std::vector<std::size_t>();
    }

    Document& document_;
    View2D& view_;
    FlagKey flag_;
    NumbersKey key_;
    std::vector<QPointF> usual_; ///< As shares of the picture.
    std::vector<std::size_t> held_;
    Point from_;
    std::vector<Point> before_;
    std::size_t handle_ = 0;
    std::vector<std::size_t> keyed_; ///< The points that the arrows move.
};

class Ruler final : public PointGauge {
public:
    Ruler(Document& document, View2D& view)
        : PointGauge(document, view, keys::view::ruler, keys::view::rulerPoints,
                     {{0.72, 0.8}, {0.72, 0.35}}) {}

private:
    static constexpr double breadth = 34; // pixels

    void paintAt(QPainter& painter, const Viewport& viewport,
                 const std::vector<Point>& points) const override {
        const QLineF edge(viewport.pixel(points[0]), viewport.pixel(points[1]));
        const double length = norm(points[1] - points[0]);
        const QPointF along = edge.length() > 0 ? (edge.p2() - edge.p1()) / edge.length() : QPointF(0, -1);
        const QPointF across(-along.y(), along.x());
        QColor body = viewport.ink(theme::sceneFixture);
        body.setAlpha(150);
        painter.setPen(QPen(viewport.ink(theme::sceneLine), 1));
        painter.setBrush(body);
        painter.drawPolygon(
            QPolygonF({edge.p1(), edge.p2(), edge.p2() + breadth * across, edge.p1() + breadth * across}));
        const double step = roundStep(45 / viewport.scale);
        const int parts = std::fmod(std::log10(step / 2) + 1e-9 + 400, 1.0) < 1e-6 ? 4 : 5;
        painter.setFont(theme::font(10));
        for (int tick = 0; tick * step / parts <= length * (1 + 1e-12); ++tick) {
            const QPointF at = edge.p1() + along * (tick * step / parts * viewport.scale);
            painter.drawLine(at, at + across * (tick % parts == 0 ? 9 : 5));
            if (tick % parts == 0 && tick > 0 && QLineF(at, edge.p2()).length() > 8) {
                painter.drawText(QRectF(at + 21 * across - QPointF(30, 8), QSizeF(60, 16)), Qt::AlignCenter,
                                 displayNumber(tick * step / parts));
            }
        }
        paintTag(painter, viewport, edge.p2() + along * 20 + across * breadth / 2,
                 metresText(length, viewport), viewport.ink(theme::sky));
    }

    [[nodiscard]] bool covers(Point place, const std::vector<Point>& points, double reach) const override {
        const Point way = points[1] - points[0];
        const double aside = cross(place - points[0], unit(way));
        return Interval{0, dot(way, way)}.contains(dot(place - points[0], way)) &&
               Interval{-reach / 2, reach * breadth / gripReach}.contains(aside);
    }
};

class Protractor final : public PointGauge {
public:
    Protractor(Document& document, View2D& view)
        : PointGauge(document, view, keys::view::protractor, keys::view::protractorPoints,
                     {{0.25, 0.6}, {0.47, 0.6}, {0.38, 0.42}}) {}

private:
    static constexpr double radius = 62; // pixels

    void paintAt(QPainter& painter, const Viewport& viewport,
                 const std::vector<Point>& points) const override {
        const QPointF centre = viewport.pixel(points[0]);
        const QLineF first(centre, viewport.pixel(points[1]));
        const QLineF second(centre, viewport.pixel(points[2]));
        const double side = first.angleTo(second) <= 180 ? 1 : -1;
        const double degrees = degreesAt(points[0], points[1], points[2]);
        const QRectF disc(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        QColor body = viewport.ink(theme::sceneFixture);
        body.setAlpha(110);
        painter.setPen(QPen(viewport.ink(theme::sceneLine), 1));
        painter.setBrush(body);
        painter.drawPie(disc, qRound(16 * first.angle()), qRound(16 * 180 * side));
        const auto at = [&](double angle, double distance) {
            return centre + QLineF::fromPolar(distance, first.angle() + side * angle).p2();
        };
        for (int angle = 10; angle < 180; angle += 10) {
            painter.drawLine(at(angle, radius), at(angle, radius - (angle % 30 == 0 ? 10 : 5)));
        }
        painter.setPen(QPen(viewport.ink(theme::sky), 1.5));
        painter.drawLines(QList{first, second});
        painter.drawArc(disc.adjusted(32, 32, -32, -32), qRound(16 * first.angle()),
                        qRound(16 * degrees * side));
        paintTag(painter, viewport, at(degrees / 2, radius + 28), QString::number(degrees, 'f', 1) + u'°',
                 viewport.ink(theme::sky));
    }

    [[nodiscard]] bool covers(Point place, const std::vector<Point>& points, double reach) const override {
        return norm(place - points[0]) <= 2 * reach;
    }
};

/// A level line across the scene, which is dragged by its tag, so that it takes no other drags.
class LevelLine final : public QObject, public SceneTool {
public:
    LevelLine(Document& document, QObject& owner, FlagKey flag, NumberKey key, QString words, QColor colour,
              double place)
        : QObject(&owner), document_(document), flag_(flag), key_(key), words_(std::move(words)),
          colour_(colour), place_(place) {}

    void paint(QPainter& painter, const Viewport& viewport, bool onScreen) override {
        const std::optional<QPointF> tag = tagIn(viewport);
        if (!tag) {
            return;
        }
        const QColor colour = viewport.ink(colour_);
        if (const double y = viewport.pixel({0, height()}).y();
            Interval{0, viewport.size.height()}.contains(y)) {
            painter.setPen(QPen(colour, 1.5, Qt::DashLine));
            painter.drawLine(QLineF(0, y, viewport.size.width(), y));
        }
        const QString words = words_.arg(displayNumber(height(), 6));
        paintTag(painter, viewport, *tag, onScreen ? QStringLiteral("↕ ") + words : words, colour);
    }

    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Viewport& viewport) const override {
        const std::optional<QPointF> tag = tagIn(viewport);
        return tag && QRectF(*tag - QPointF(70, 11), QSizeF(140, 26)).contains(pixel);
    }

    void startDrag(QPointF pixel, const Viewport& viewport) override {
        grip_ = tagIn(viewport).value_or(pixel).y() + tagRise - pixel.y();
    }

    void dragTo(QPointF pixel, const Viewport& viewport) override {
        document_.setView(key_, snapped(viewport.metres(pixel + QPointF(0, grip_)).y, viewport));
    }

    void endDrag() override {}

private:
    static constexpr double tagRise = 11;

    [[nodiscard]] double height() const { return document_.scenario().view.number(key_); }

    /// At the edge while the line is out of sight, so that it can be fetched.
    [[nodiscard]] std::optional<QPointF> tagIn(const Viewport& viewport) const {
        if (!document_.scenario().view.flag(flag_)) {
            return std::nullopt;
        }
        const double y = viewport.pixel({0, height()}).y() - tagRise;
        return QPointF(place_ * viewport.size.width(),
                       std::clamp(y, 14.0, std::max(14.0, viewport.size.height() - 14)));
    }

    Document& document_;
    FlagKey flag_;
    NumberKey key_;
    QString words_;
    QColor colour_;
    double place_; ///< Of the tag, as a share of the width.
    double grip_ = 0;
};

} // namespace

double degreesAt(Point centre, Point first, Point second) {
    return std::abs(
               std::atan2(cross(first - centre, second - centre), dot(first - centre, second - centre))) *
           180 / std::numbers::pi;
}

SceneGauges newGauges(Document& document, View2D& view) {
    auto* ruler = new Ruler(document, view);
    auto* protractor = new Protractor(document, view);
    const auto takeNext = [ruler, protractor, &view] {
        if (!view.isVisible()) {
            return;
        }
        const bool isRulersTurn = ruler->isOn() && !(ruler->hasKeys() && protractor->isOn());
        ruler->setKeyed(isRulersTurn);
        protractor->setKeyed(!isRulersTurn);
        view.setFocus(Qt::OtherFocusReason);
        announce(&view, gaugeKeysHint());
    };
    QAction* byKeys = newAction(
        &view, {"moveGauge", Gauges::tr("Move Ruler or Pro&tractor"), nullptr, {Qt::Key_F4}}, takeNext);
    const auto offer = [byKeys, ruler, protractor] {
        byKeys->setEnabled(ruler->isOn() || protractor->isOn());
    };
    QObject::connect(&document, &Document::changed, byKeys, offer);
    offer();
    return {{new LevelLine(document, view, keys::view::energyBars, keys::view::heightZero,
                           Gauges::tr("Zero: %1 m"), theme::purple, 0.22),
             new LevelLine(document, view, keys::view::referenceLine, keys::view::referenceHeight,
                           Gauges::tr("%1 m"), theme::green, 0.88),
             ruler, protractor},
            byKeys};
}

QString gaugeKeysHint() {
    return Gauges::tr("Arrows move it, finely with Ctrl. Enter goes to its handles, and Esc lets go.");
}

} // namespace bouncelab
