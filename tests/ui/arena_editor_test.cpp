#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/drawing_driver.h"
#include "ui/document/recovery.h"
#include "ui/tools/arena/editor_overlay.h"

#include <QClipboard>
#include <QComboBox>
#include <QToolBar>

#include <numeric>
#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;
using arena::Piece;
using arena::PieceType;

Q_DECLARE_METATYPE(PieceType)

namespace {

void draw(DrawingDriver& lab, Qt::Key tool, const std::vector<Point>& way) {
    lab.press(tool);
    lab.drag(way);
    lab.press(Qt::Key_Q);
}

bool joins(const Piece& piece, Point from, Point to) {
    return piece.points[0] == from && piece.points[1] == to;
}

} // namespace

/// Drawing an arena through the real window.
class ArenaEditorTest : public QObject {
    Q_OBJECT

private slots:
    void aNewUserPoursBallsThroughAFunnelAndExportsTheHistogram() {
        DrawingDriver lab;
        draw(lab, Qt::Key_L, {{-0.8, 2.1}, {-0.1, 1.6}});
        draw(lab, Qt::Key_L, {{0.8, 2.1}, {0.1, 1.6}});
        draw(lab, Qt::Key_G, {{-1, 1.4}, {1, 0.4}});
        draw(lab, Qt::Key_X, {{1, 0}, {-1, 0}});
        draw(lab, Qt::Key_Z, {{-0.5, 2.4}, {0.5, 2.3}});
        QVERIFY(lab.player().isPlaying());
        QCOMPARE(lab.edits().count(), 5);
        lab.stepTo(30);
        const std::vector<std::size_t> counts = lab.player().frame()->census.value().exits;
        QCOMPARE(counts.size(), 15U);
        QCOMPARE(std::reduce(counts.begin(), counts.end()), 1000U);
        QVERIFY(counts[7] > 4 * std::max(counts[0], counts[14]));

        lab.expect({WindowDriver::chooseFile(lab.path("counts.csv"))});
        lab.trigger("saveData", "exitsPanel");
        QTRY_VERIFY(contentOf(lab.path("counts.csv")).contains(QByteArray::number(qulonglong(counts[7]))));
    }

    void eachToolDrawsByKeysInOneUndoStep_data() {
        QTest::addColumn<Qt::Key>("tool");
        QTest::addColumn<int>("points");
        QTest::addColumn<PieceType>("type");
        QTest::addColumn<int>("added");
        QTest::newRow("Draw Lines") << Qt::Key_L << 3 << PieceType::Segment << 2;
        QTest::newRow("Draw Rectangle") << Qt::Key_B << 2 << PieceType::Segment << 4;
        QTest::newRow("Draw Polygon") << Qt::Key_Y << 3 << PieceType::Segment << 3;
        QTest::newRow("Draw Circle") << Qt::Key_I << 2 << PieceType::Circle << 1;
        QTest::newRow("Draw Arc") << Qt::Key_U << 3 << PieceType::Arc << 1;
        QTest::newRow("Draw Ellipse") << Qt::Key_E << 2 << PieceType::Ellipse << 1;
        QTest::newRow("Draw Curve") << Qt::Key_K << 3 << PieceType::Curve << 2;
        QTest::newRow("Draw Freehand") << Qt::Key_W << 2 << PieceType::Curve << -1;
        QTest::newRow("Draw Pegs") << Qt::Key_G << 2 << PieceType::Pegs << 1;
        QTest::newRow("Draw Exits") << Qt::Key_X << 2 << PieceType::Segment << 15;
    }

    void eachToolDrawsByKeysInOneUndoStep() {
        QFETCH(Qt::Key, tool);
        QFETCH(int, points);
        QFETCH(PieceType, type);
        QFETCH(int, added);
        DrawingDriver lab;
        const Parameters before = lab.scenario().parameters;
        lab.press(tool);
        lab.press(Qt::Key_Return);
        for (int point = 1; point < points; ++point) {
            lab.repeat(point == 1 ? Qt::Key_Right : Qt::Key_Left, 8);
            lab.repeat(Qt::Key_Down, 6);
            lab.press(Qt::Key_Return);
        }
        lab.press(Qt::Key_Escape);
        QCOMPARE(lab.pieces().back().type, type);
        QVERIFY(added < 0 || std::ssize(lab.pieces()) == 2 + added);
        QCOMPARE(lab.edits().undoText(), QTest::currentDataTag());
        lab.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(lab.scenario().parameters == before);
    }

    void aChainClosesOnItsFirstPoint() {
        DrawingDriver lab;
        lab.press(Qt::Key_L);
        for (const Point place : {Point{-0.51, 0.49}, {0.5, 0.5}, {0.7, 0.7}}) {
            lab.clickAt(place);
        }
        lab.press(Qt::Key_Backspace);
        lab.clickAt({0.3, 1});
        lab.clickAt({-0.47, 0.52});
        QCOMPARE(lab.pieces().size(), 5U);
        QVERIFY(joins(lab.pieces()[3], {0.5, 0.5}, {0.3, 1}) &&
                joins(lab.pieces()[4], {0.3, 1}, {-0.5, 0.5}));
        QVERIFY(lab.pad().gaps().empty());
    }

    void theMouseSelectsMovesTurnsAndResizes() {
        DrawingDriver lab;
        draw(lab, Qt::Key_B, {{-0.5, 0.5}, {0.5, 1}});
        lab.clickAt({0.8, 1.8});
        QVERIFY(lab.pad().selection().empty());
        lab.clickAt({-1, 1.5});
        lab.clickAt({1, 1.5}, Qt::ShiftModifier);
        QVERIFY(lab.pad().selection() == (sketch::Indices{0, 1}));
        lab.clickAt({-1, 1.5}, Qt::ShiftModifier);
        QVERIFY(lab.pad().selection() == sketch::Indices{1});
        lab.drag({{-0.7, 0.3}, {0.7, 1.2}});
        QVERIFY(lab.pad().selection() == (sketch::Indices{2, 3, 4, 5}));

        lab.drag({{0.25, 0.5}, {0.3, 0.6}, {0.35, 0.8}});
        QVERIFY(joins(lab.pieces()[2], {-0.4, 0.8}, {0.6, 0.8}));
        const double margin = Selector::margin(1 / lab.view().viewport()->scale);
        lab.drag({{0.6 + margin, 1.05}, {0.4 + margin, 1}});
        QVERIFY(joins(lab.pieces()[2], {-0.4, 0.8}, {0.4, 0.8}));
        lab.drag({{0, 1.3 + 2.5 * margin}, {-0.6, 1.08}}, Qt::ShiftModifier);
        QVERIFY(joins(lab.pieces()[2], {0.25, 0.65}, {0.25, 1.45}));
        QCOMPARE(lab.edits().count(), 4);

        const Parameters before = lab.scenario().parameters;
        lab.hold({{0.25, 0.85}, {0.6, 0.85}});
        QVERIFY(lab.scenario().parameters != before);
        lab.press(Qt::Key_Escape);
        QVERIFY(lab.scenario().parameters == before);
        QCOMPARE(lab.edits().count(), 4);
    }

    void theKeysSelectMoveTurnAndResize() {
        DrawingDriver lab;
        lab.press(Qt::Key_PageUp);
        lab.repeat(Qt::Key_Left, 4);
        QVERIFY(joins(lab.pieces()[1], {0.8, 0}, {0.8, 2.4}));
        lab.press(Qt::Key_Return);
        lab.repeat(Qt::Key_Up, 8);
        QVERIFY(joins(lab.pieces()[1], {0.8, 0.4}, {0.8, 2.4}));
        lab.press(Qt::Key_Comma, Qt::ControlModifier);
        QVERIFY(joins(lab.pieces()[1], {0.8, 0.6}, {0.8, 2.2}));
        lab.press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(joins(lab.pieces()[1], {0.8, 2.2}, {0.8, 0.6}));
        for (int step = 0; step < 6; ++step) {
            lab.press(Qt::Key_L, Qt::ControlModifier);
        }
        QVERIFY(joins(lab.pieces()[1], {0, 1.4}, {1.6, 1.4}));
        lab.press(Qt::Key_PageDown, Qt::ControlModifier);
        lab.press(Qt::Key_Insert);
        lab.press(Qt::Key_Delete);
        QVERIFY(lab.pieces().empty());
    }

    void piecesPassThroughTheClipboardAsJson() {
        DrawingDriver lab;
        lab.press(Qt::Key_A, Qt::ControlModifier);
        const sketch::Pieces walls = lab.pieces();
        lab.press(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(lab.pieces().empty() && QApplication::clipboard()->text().contains("\"y2\":2.4"));
        lab.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(lab.pieces() == walls);
        lab.press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(joins(lab.pieces().at(2), {-0.9, -0.1}, {-0.9, 2.3}));

        QApplication::clipboard()->setText(R"({"type": "circle", "name": "<b>Sun", "radius": -1})");
        lab.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(lab.pieces().size(), 4U);
        QVERIFY(statusOf(lab).contains("<b>Sun"));
        QVERIFY(lab.messages().isEmpty());
    }

    void theFormHasTheKeysThatTheSelectionShares() {
        DrawingDriver lab;
        lab.clickAt({1, 1});
        QCOMPARE(lab.field("restitution").placeholderText(), "the arena's");
        lab.enter("x2", "0,123456789012");
        lab.enter("name", "<i>Ramp");
        lab.enter("restitution", "2");
        QVERIFY(lab.problem("selected_restitution").contains("from 0 to 1"));
        lab.enter("restitution", "0.25");
        QVERIFY(lab.pieces()[1] ==
                (Piece{.points = {{{1, 0}, {0.123456789012, 2.4}}}, .name = "<i>Ramp", .restitution = 0.25}));
        QCOMPARE(lab.edits().undoText(), "Restitution");
        lab.enter("restitution", "");
        QVERIFY(!lab.pieces()[1].restitution);

        draw(lab, Qt::Key_I, {{-0.5, 1}, {-0.3, 1}});
        lab.press(Qt::Key_A, Qt::ControlModifier);
        lab.enter("shake_y", "0.01");
        QCOMPARE(std::ranges::count(lab.pieces(), Point{0, 0.01}, &Piece::shake), 3);
        QCOMPARE(lab.field("name").placeholderText(), "mixed");
        QVERIFY(lab.window().findChild<QWidget*>("selected_x1") == nullptr);
    }

    void theFormTakesNoRoomFromTheSceneUnasked() {
        DrawingDriver lab;
        lab.find<QWidget>("parameterPanel").close();
        lab.settle();
        const QSize size = lab.view().size();
        lab.clickAt({1, 1});
        QCOMPARE(lab.view().size(), size);
        lab.press(Qt::Key_F2);
        QVERIFY(lab.field("name").hasFocus() && lab.field("name").isVisible());
        lab.field("x1").setFocus();
        lab.press(Qt::Key_PageDown); // the field's, and no step to the next piece
        QCOMPARE(lab.pieces()[1].points[0].x, 0.9);
        lab.press(Qt::Key_Escape);
        QVERIFY(lab.view().hasFocus());
    }

    void thePredictedPathFollowsADragAtOnce() {
        DrawingDriver lab;
        draw(lab, Qt::Key_L, {{-0.5, 1}, {0.5, 1}});
        lab.hold({{0.25, 1}, {0.25, 0.5}});
        lab.view().repaint();
        const sketch::Forecast& path = lab.window().findChild<EditorOverlay*>()->forecast();
        QVERIFY(path.impacts.size() >= 2);
        VERIFY_NEAR(path.impacts[0].y, 0.52, 1e-12);
        const std::vector<Point>& line = path.lines.at(0);
        const Point apex =
            *std::ranges::max_element(std::ranges::find(line, path.impacts[0]), line.end(), {}, &Point::y);
        VERIFY_NEAR(apex.y, 0.52 + 0.3 * 0.3 * (2.2 - 0.52), 0.005);
    }

    void theViewStaysStillWhileTheDrawingGrows() {
        DrawingDriver lab;
        const Viewport before = *lab.view().viewport();
        const Box bounds = lab.player().frame()->stage->bounds();
        draw(lab, Qt::Key_I, {{1.2, 0}, {-0.2, 0}});
        QVERIFY(lab.player().frame()->stage->bounds() != bounds);
        const Viewport after = *lab.view().viewport();
        QCOMPARE(after.size, before.size);
        VERIFY_NEAR(QLineF(after.pixel({1, 2}), before.pixel({1, 2})).length(), 0, 1e-9);
        QCOMPARE(after.scale, before.scale);
    }

    void aFaultyDrawingIsMarkedAndNeverLost() {
        DrawingDriver lab;
        lab.clickAt({1, 1});
        lab.enter("name", "Door");
        lab.drag({{1, 1}, {0, 1}});
        QCOMPARE(lab.pad().faults().at(0).piece, 1U);
        QVERIFY2(lab.pad().faultText().contains("Door"), qPrintable(lab.pad().faultText()));
        QVERIFY(lab.find<QWidget>("banner").isHidden());
        lab.type("gravity", "3");
        const Parameters faulty = lab.scenario().parameters;
        QCOMPARE(faulty.number("gravity"), 3.0);
        const auto copies = [] { return QDir(Recovery::folder()).entryInfoList({"*.bounce"}); };
        QTRY_VERIFY(!copies().isEmpty() &&
                    loadScenario(copies()[0].filePath().toStdString(), Validation::ForEditing).parameters ==
                        faulty);

        const QString path = lab.path("faulty.bounce");
        lab.window().document().saveAs(path);
        QVERIFY_THROWS_EXCEPTION(InputError, loadScenario(path.toStdString()));
        lab.load(newScenario(modelNamed("bowl")));
        QVERIFY(lab.window().open(path));
        QVERIFY(lab.scenario().parameters == faulty);
        lab.settle();
        lab.drag({{0, 1}, {0.5, 1}});
        QVERIFY(lab.pad().faults().empty());
        lab.stepTo(0.5);
        VERIFY_NEAR(lab.player().frame()->followedPosition().y, 2.2 - 3 * 0.25 / 2, 1e-12);
    }

    void listedBallsArePlacedThrownAndRemoved() {
        DrawingDriver lab;
        emit lab.find<QWidget>("start", "parameterPanel").findChild<QComboBox*>()->activated(3);
        QCOMPARE(lab.scenario().parameters.number("bodies.0.y"), 2.2);
        lab.press(Qt::Key_Z);
        lab.drag({{-0.5, 1}, {0, 1.25}});
        lab.enter("radius", "0.1");
        lab.clickAt({0, 2.2});
        QCOMPARE(lab.scenario().bodyCount(), 1U);
        lab.press(Qt::Key_Q);
        lab.drag({{-0.5, 1}, {-0.3, 1}});
        const Parameters& ball = lab.scenario().parameters.records("bodies")[0];
        QCOMPARE(QList({ball.number("x"), ball.number("vx"), ball.number("vy"), ball.number("radius")}),
                 QList({-0.3, 2.0, 1.0, 0.1}));
    }

    void aClickSetsTheBallOnARamp() {
        DrawingDriver lab;
        draw(lab, Qt::Key_L, {{-0.8, 1.6}, {0.8, 0.4}});
        lab.press(Qt::Key_Z);
        lab.clickAt({0.013, 0.98}); // a little under it
        const Parameters& parameters = lab.scenario().parameters;
        VERIFY_NEAR(0.6 * parameters.number("x") + 0.8 * (parameters.number("y") - 1), 0.02, 1e-14);
    }

    void theLargestDrawingCanBeEditedAndSavedButNotAddedTo() {
        DrawingDriver lab;
        sketch::Pieces many{{.type = PieceType::Pegs,
                             .centre = {2, 2},
                             .radius = 0.001,
                             .rows = 250,
                             .columns = 400,
                             .pitch = {0.005, 0.005}}};
        for (double x = -3; many.size() + 2 < arena::mostPieces; x += 1e-4) {
            many.push_back(sketch::segmentBetween({x, -1}, {x, -0.9}));
        }
        lab.pad().add(many, "Many");
        draw(lab, Qt::Key_L, {{-0.5, 1}, {0.5, 1}});
        QVERIFY(statusOf(lab).contains("at most 20000 pieces"));
        lab.drag({{1, 1}, {0.9, 1}, {0.5, 1}});
        QVERIFY(joins(lab.pieces()[1], {0.5, 0}, {0.5, 2.4}));
        lab.window().document().saveAs(lab.path("large.bounce"));
        QVERIFY(loadScenario(lab.path("large.bounce").toStdString()).parameters == lab.scenario().parameters);
    }

    void theBowlBecomesAnArenaAndUndoBringsItBack() {
        WindowDriver lab;
        QVERIFY(lab.find<QWidget>("editorBar").isHidden() && !lab.find<QAction>("draw-line").isVisible());
        lab.type("x", "0.25");
        const Parameters bowl = lab.scenario().parameters;
        lab.trigger("editAsArena");
        lab.waitForFrame();
        QCOMPARE(lab.scenario().model->info.name, "arena");
        QCOMPARE(lab.scenario().parameters.number("x"), 0.25);
        QVERIFY(lab.window().isWindowModified() && lab.find<QWidget>("editorBar").isVisible());
        lab.trigger("undo");
        QVERIFY(lab.scenario().parameters == bowl && lab.find<QWidget>("editorBar").isHidden());
        lab.trigger("undo");
        QVERIFY(!lab.window().isWindowModified());

        lab.load(scenarioOf(modelNamed("bowl"), {{"shape", "ellipse"}, {"depth", 0.5}}));
        lab.trigger("editAsArena");
        QVERIFY(lab.messages().join(' ').contains("upper half"));
        QCOMPARE(lab.scenario().model->info.name, "bowl");
    }

    void everyToolShowsBesideAChartOnASmallScreen() {
        const DrawingDriver lab;
        const auto* bar = lab.find<QWidget>("editorBar").findChild<QToolBar*>();
        for (QAction* action : bar->actions()) {
            QVERIFY2(bar->widgetForAction(action)->isVisible(), qPrintable(action->text()));
        }
    }

    void anyMedleyOfGesturesCanBeUndone() {
        DrawingDriver lab;
        const Parameters before = lab.scenario().parameters;
        std::mt19937 random(3);
        const auto actions = lab.window().findChild<ArenaEditor*>()->findChildren<QAction*>();
        const std::array keys{Qt::Key_Return, Qt::Key_Escape,    Qt::Key_Left,
                              Qt::Key_Up,     Qt::Key_Backspace, Qt::Key_Q};
        const std::array events{QEvent::MouseButtonPress, QEvent::MouseMove, QEvent::MouseMove,
                                QEvent::MouseButtonRelease, QEvent::MouseButtonDblClick};
        for (int step = 0; step < 1500; ++step) {
            if (const auto choice = random() % 20; choice < 3) {
                actions[random() % actions.size()]->trigger();
            } else if (choice < 7) {
                QTest::keyClick(&lab.view(), keys[random() % keys.size()]);
            } else if (choice == 7) {
                lab.trigger(random() % 2 == 0 ? "undo" : "redo");
            } else {
                lab.mouse(events[random() % events.size()],
                          Point{static_cast<double>(random() % 9) - 4, static_cast<double>(random() % 9)} /
                              4);
            }
            QCoreApplication::processEvents();
            QVERIFY(lab.pad().plan().pieces == lab.pieces());
        }
        QVERIFY(lab.edits().count() > 25);
        lab.edits().setIndex(0);
        QVERIFY(lab.scenario().parameters == before);
    }
};

QTEST_MAIN(ArenaEditorTest)
#include "arena_editor_test.moc"
