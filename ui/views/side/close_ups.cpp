#include "ui/views/side/close_ups.h"

#include "core/math/plane.h"
#include "core/scenario/lesson.h"
#include "core/scenario/view_keys.h"
#include "ui/views/side/annotations.h"
#include "ui/views/side/ghosts.h"
#include "ui/views/side/shape_painter.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QCoreApplication>
#include <QPainter>

namespace bouncelab {
namespace {

struct CloseUps {
    Q_DECLARE_TR_FUNCTIONS(CloseUps)
};

constexpr double insetMargin = 8;
constexpr double lineHeight = 17;

/// Paints a part of the plane, about `centre`, into a box with a heading.
void paintInset(QPainter& painter, const QRectF& box, theme::Style style, Point centre, double reach,
                const QString& heading, const std::function<void(const Viewport&)>& paint) {
    const QRectF picture = box.adjusted(0, lineHeight, 0, 0);
    const Viewport viewport{picture.size(), centre, std::min(picture.width(), picture.height()) / (2 * reach),
                            style};
    painter.setFont(theme::font(12));
    painter.setPen(viewport.ink(theme::sceneLine));
    painter.drawText(box, Qt::AlignLeft | Qt::AlignTop, heading);
    painter.save();
    painter.setClipRect(picture);
    painter.translate(picture.topLeft());
    paint(viewport);
    painter.restore();
    painter.setPen(viewport.ink(theme::sceneFixture));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(picture);
}

void paintImpactWords(QPainter& painter, const QRectF& box, theme::Style style, const ImpactFigure& figure,
                      bool withNumbers) {
    const auto number = [&](double value, const QString& unit) {
        return withNumbers ? u' ' + displayNumber(std::abs(value) < 1e-9 ? 0 : value, 3) + u'\u00A0' + unit
                           : QString();
    };
    const Viewport colours{.style = style};
    QRectF rest = box;
    for (const auto& [words, ink] :
         {std::pair{CloseUps::tr("Impulse") + number(figure.impulse, QStringLiteral("N·s")), Ink::Force},
          {CloseUps::tr("Lever arm") + number(std::abs(figure.lever), QStringLiteral("m")), Ink::Lever},
          {withNumbers ? CloseUps::tr("Spin changes by") + number(figure.spinChange, QStringLiteral("rad/s"))
                       : QString(),
           Ink::Surface},
          {CloseUps::tr("A slightly different tilt gives another lever arm, and so another spin."),
           Ink::Guide}}) {
        painter.setFont(theme::font(12, ink != Ink::Guide));
        const QRectF used = painter.boundingRect(rest, Qt::TextWordWrap, words);
        if (used.bottom() > box.bottom()) {
            return;
        }
        painter.setPen(colourOf(ink, colours));
        painter.drawText(rest, Qt::TextWordWrap, words);
        rest.setTop(used.bottom() + 4);
    }
}

} // namespace

double closeUpHeight(const Scenario& scenario, const Stage& stage, QSizeF picture) {
    const bool isWanted = stage.bodyRadius() > 0 && scenario.view.flag(keys::view::closeUp);
    constexpr double wordsWidth = 100;
    return isWanted && picture.height() >= 300 && picture.width() >= 220
               ? std::min(0.32 * picture.height(), (picture.width() - wordsWidth) / 2)
               : 0;
}

std::optional<LastImpact> lastImpactOf(const Frame& frame, const BodyRecord& record) {
    const auto mark = std::ranges::upper_bound(record.marks, frame.time(), {}, &ImpactMark::t);
    if (mark == record.marks.begin()) {
        return std::nullopt;
    }
    const auto sides = std::ranges::equal_range(record.recent, mark[-1].t, {}, &Sample::t);
    if (sides.size() < 2) {
        return std::nullopt;
    }
    return LastImpact{sides.back(), frame.stage->impact(sides.front(), sides.back())};
}

void paintCloseUps(QPainter& painter, const QRectF& strip, theme::Style style, const Scenario& scenario,
                   const Frame& frame, const BodyRecord& record) {
    const Model& model = *scenario.model;
    const double reach = 1.25 * frame.stage->bodyRadius();
    painter.fillRect(strip.adjusted(0, 0, 1, 1), theme::inScene(theme::sceneBackground, style));
    painter.fillRect(QRectF(strip.topLeft(), QSizeF(strip.width(), 1)),
                     theme::inScene(theme::sceneFixture, style));
    const QRectF room = strip.adjusted(insetMargin, insetMargin / 2, -insetMargin, -insetMargin);
    QRectF box(room.topLeft(), QSizeF(room.height(), room.height()));
    paintInset(painter, box, style, frame.followedPosition(), reach, CloseUps::tr("Close-up"),
               [&](const Viewport& near) {
                   paintDrawing(painter, near, frame.stage->draw(frame, {near.visible()}));
                   paintTwin(painter, near, model, frame);
               });
    box.translate(box.width() + insetMargin, 0);
    const std::optional<LastImpact> impact = lastImpactOf(frame, record);
    paintInset(painter, box, style, impact ? model.position(impact->after.state) : Point(), reach,
               impact ? CloseUps::tr("Last impact, at %1 s").arg(displayNumber(impact->after.t))
                      : CloseUps::tr("No impact yet"),
               [&](const Viewport& near) {
                   paintDrawing(painter, near, impact ? impact->figure.drawing : Drawing());
               });
    if (const QRectF rest(QPointF(box.right() + insetMargin, box.top() + lineHeight), room.bottomRight());
        impact && rest.width() > 70) {
        paintImpactWords(painter, rest, style, impact->figure, !Secrets(scenario).any());
    }
}

void paintKey(QPainter& painter, const Viewport& viewport, const Scenario& scenario, const Frame& frame) {
    constexpr double sample = 22;
    std::vector<KeyEntry> entries = frame.stage->key();
    std::erase_if(entries, [&](const KeyEntry& entry) {
        return (entry.ink == Ink::Twin && !frame.twin) ||
               (entry.ink == Ink::Trail && (frame.time() == 0 || !scenario.view.flag(keys::view::trails)));
    });
    if (entries.empty() || viewport.size.height() < 240) {
        return;
    }
    painter.setFont(theme::font(11));
    const QFontMetricsF letters(painter.font());
    QStringList lines;
    for (const KeyEntry& entry : entries) {
        lines << (entry.ink == Ink::Twin
                      ? CloseUps::tr("%1, started %2 away")
                            .arg(translated(entry.words),
                                 displayLength(scenario.view.number(keys::view::twinDistance)))
                      : translated(entry.words));
    }
    const QPointF corner(44, 40);
    paintBacking(
        painter,
        QRectF(corner, letters.size(0, lines.join(u'\n')) + QSizeF(sample + 6, 0)).adjusted(3, 2, -3, -2),
        viewport.style);
    for (qsizetype row = 0; row < lines.size(); ++row) {
        const QPointF left = corner + QPointF(0, (static_cast<double>(row) + 0.5) * letters.lineSpacing());
        const Ink ink = entries[row].ink;
        const Point start = viewport.metres(left);
        const Point end = viewport.metres(left + QPointF(sample, 0));
        paintDrawing(painter, viewport,
                     ink == Ink::Impact
                         ? Drawing{Oval{(start + end) / 2, Point{2.5, 2.5} / viewport.scale, ink}}
                         : Drawing{Path{{start, end}, ink}});
        painter.setPen(viewport.ink(theme::sceneLine));
        painter.drawText(left + QPointF(sample + 6, letters.capHeight() / 2), lines[row]);
    }
}

} // namespace bouncelab
