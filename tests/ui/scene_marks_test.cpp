#include "core/systems/catalogue.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/side/annotations.h"
#include "ui/views/side/shape_painter.h"
#include "ui/views/side/view2d.h"

#include <QPainter>
#include <fmt/format.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

std::optional<Arrow> arrowIn(const Drawing& drawing, Ink ink) {
    for (const auto& shape : drawing) {
        if (const auto* arrow = std::get_if<Arrow>(&shape); arrow != nullptr && arrow->ink == ink) {
            return *arrow;
        }
    }
    return std::nullopt;
}

double lengthOf(const Arrow& arrow) {
    return std::hypot(arrow.to.x - arrow.from.x, arrow.to.y - arrow.from.y);
}

/// A weight's arrow that points down from the middle of a picture, at one pixel to the metre.
QImage paintedArrow(double pixels, const std::string& label, QColor background) {
    QImage image(200, 200, QImage::Format_RGB32);
    image.fill(background);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintDrawing(painter, {image.size(), {}, 1}, {Arrow{{}, {0, -pixels}, Ink::Weight, label}});
    return image;
}

} // namespace

/// Trails, arrows and their labels.
class SceneMarksTest : public QObject {
    Q_OBJECT

private slots:
    void aNewStartHasNoTrail() {
        WindowDriver lab;
        auto& view = *lab.window().findChild<View2D*>();
        for (const Scenario& scenario :
             {scenarioOf(modelNamed("bowl"), {{"balls", 1.0}}),
              scenarioOf(modelNamed("bowl"), {{"balls", 2.0}}),
              scenarioOf(modelNamed("bowl"), {{"balls", 5000.0}}), scenarioOf(modelNamed("paddle"))}) {
            lab.load(scenario);
            lab.window().document().edit(&Scenario::parameters, scenario.parameters.with("x", -0.5));
            lab.waitForFrame();
            const QImage withTrails = view.picture({600, 500}, 1);
            lab.trigger("trails");
            QVERIFY(!lab.scenario().view.flag("trails"));
            QVERIFY(withTrails == view.picture({600, 500}, 1));
        }
    }

    void theReadoutLeavesTheWallsOfADrawingWhole() {
        WindowDriver lab;
        lab.openPreset("sinai-billiard");
        const QImage picture = lab.find<View2D>({}).picture({660, 560}, 1);
        const Viewport shown =
            Viewport::framing(lab.player().frame()->stage->bounds(), picture.size(), 1, {});
        const QPoint corner = shown.pixel({0, 1}).toPoint();
        for (int x = corner.x() + 2; x < corner.x() + 60; ++x) {
            QVERIFY(std::max(qGray(picture.pixel(x, corner.y() - 1)), qGray(picture.pixel(x, corner.y()))) >
                    128);
        }
    }

    void theScaleBarGivesWayToTheReadout() {
        const QStringList lines{"Impacts of all balls: 1 000"};
        const auto hasBar = [&](int width) {
            QImage both(width, 100, QImage::Format_RGB32);
            both.fill(Qt::black);
            QImage alone = both.copy();
            {
                QPainter first(&both);
                paintReadoutAndScale(first, {both.size(), {}, 100}, lines, false);
                QPainter second(&alone);
                paintReadout(second, lines);
            }
            return both != alone;
        };
        QVERIFY(hasBar(600) && !hasBar(200));
    }

    void theWeightIsLongEnoughToReadInEverySystem() {
        for (const Scenario& scenario :
             {scenarioOf(modelNamed("trampoline")),
              scenarioOf(modelNamed("trampoline"), {{"stiffness", 1e5}, {"height", 5.0}}),
              scenarioOf(modelNamed("spring"), {{"stiffness", 2000.0}}),
              scenarioOf(modelNamed("floor"), {{"drag", 1.0}, {"velocity", -50.0}}),
              scenarioOf(modelNamed("paddle"), {{"stiffness", 500.0}, {"vx", 20.0}})}) {
            const auto stage = scenario.model->stage(scenario.parameters, 10);
            const Drawing drawing =
                stage->draw({scenario.model->start(scenario.parameters)->sample(0)}, {.arrows = true});
            QVERIFY2(lengthOf(arrowIn(drawing, Ink::Weight).value()) > 0.04 * stage->bounds().y.length(),
                     scenario.model->info.name.c_str());
        }
    }

    void aForceIsToScaleOrSaysItsSize() {
        const Model& model = modelNamed("trampoline");
        for (const double weights : {0.5, 1.0, 6.0, 12.0, 40.0}) {
            // Hooke's law: the sheet bears that many times the weight of 10 N.
            const Parameters parameters =
                parametersOf(model, {{"stiffness", 1000.0}, {"gravity", 10.0}, {"height", -weights / 100}});
            const Drawing drawing =
                model.stage(parameters, 10)->draw({model.start(parameters)->sample(0)}, {.arrows = true});
            const Arrow force = arrowIn(drawing, Ink::Force).value();
            if (weights < 10) {
                QCOMPARE(force.label, "F");
                VERIFY_NEAR(lengthOf(force) / lengthOf(arrowIn(drawing, Ink::Weight).value()), weights, 1e-9);
            } else {
                QCOMPARE(force.label, fmt::format("F = {} mg", weights));
            }
        }
    }

    void aShortArrowHasAShaft() {
        for (const int length : {10, 16, 40}) {
            const QList<QPoint> inked = pixelsOf(paintedArrow(length, "", Qt::black), theme::purple);
            const auto widthAt = [&](int y) { return std::ranges::count(inked, y, &QPoint::y); };
            QVERIFY(widthAt(100 + length / 2) >= 1 && widthAt(100 + length / 2) <= 2);
            QCOMPARE(widthAt(100 + length / 2), widthAt(101));
        }
    }

    void aLabelReadsTheSameOverAnything() {
        const QImage plain = paintedArrow(30, "mg", theme::sceneBackground);
        const QImage busy = paintedArrow(30, "mg", theme::sky);
        QRect letters;
        for (const QPoint pixel : pixelsOf(plain, theme::purple)) {
            letters |= pixel.y() > 131 ? QRect(pixel, pixel) : QRect();
        }
        QVERIFY(letters.width() > 12);
        letters.adjust(-1, -1, 1, 0);
        QVERIFY(plain.copy(letters) == busy.copy(letters));
    }
};

QTEST_MAIN(SceneMarksTest)
#include "scene_marks_test.moc"
