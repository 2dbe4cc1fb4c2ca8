#pragma once

#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/forms/parameter_field.h"

#include <QComboBox>
#include <QFileDialog>
#include <QMouseEvent>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <random>

namespace bouncelab::testing {

/// Works the window at random, and goes through with the dialogs that open. It reads and writes files only in
/// the driver's folder.
class Monkey {
public:
    /// `goHome`, if given, opens what the monkey is to work on, in place of any preset.
    Monkey(WindowDriver& lab, unsigned seed, std::function<void()> goHome = {})
        : lab_(lab), goHome_(std::move(goHome)), random_(seed) {
        for (const char* name : {"lab.xlsx", "voice-memo.m4a"}) {
            QFile::copy(QStringLiteral(BOUNCELAB_SOURCE_DIR "/tests/data/measurements/") + name,
                        lab.path(name));
        }
        QFile::copy(QStringLiteral(BOUNCELAB_SOURCE_DIR "/resources/samples/tennis-ball.csv"),
                    lab.path("drop.csv"));
        QFile::copy(QStringLiteral(BOUNCELAB_SOURCE_DIR "/README.md"), lab.path("no scenario.bounce"));
        lab.answerOthers([this](QWidget& dialog) { answer(static_cast<QDialog&>(dialog)); });
        QObject::connect(&impatience_, &QTimer::timeout, [&lab] { // a run to a random duration may never end
            if (auto* notice = lab.window().findChild<QWidget*>("slowWork")) {
                notice->close();
            }
            if (QWidget* menu = QApplication::activePopupWidget()) {
                menu->close();
            }
        });
        impatience_.start(1000);
    }
    ~Monkey() { lab_.answerOthers(&QWidget::close); }

    void act() {
        switch (below(20)) {
        case 0:
            if (goHome_) {
                goHome_();
            } else {
                lab_.window().document().replace(anyOf(presets()).scenario);
            }
            break;
        case 1:
            lab_.player().seek(fraction() * lab_.scenario().duration());
            break;
        case 2:
        case 3:
            typeSomething();
            break;
        case 4:
            if (auto* slider = anyVisible<QSlider>()) {
                slider->setValue(static_cast<int>(fraction() * slider->maximum()));
            }
            break;
        case 5:
            if (auto* choice = anyVisible<QComboBox>(); choice != nullptr && choice->count() > 0) {
                choice->setCurrentIndex(static_cast<int>(below(static_cast<std::size_t>(choice->count()))));
                emit choice->activated(choice->currentIndex());
            }
            break;
        case 6:
        case 10:
            dragSomewhere();
            break;
        case 7:
        case 8:
            lab_.trigger(anyOf(std::array{"play", "undo", "undo", "redo"}));
            break;
        case 9:
            lab_.trigger(anyOf(std::array{"open", "open", "save", "exportScene", "exportFigure"}));
            break;
        case 11:
            pressKeys();
            break;
        case 12:
        case 13:
            if (auto* button = anyVisible<QAbstractButton>(); button != nullptr && !opensMenu(*button)) {
                button->click();
            }
            break;
        default:
            triggerSomething();
        }
        QTest::qWait(static_cast<int>(below(4)));
    }

    [[nodiscard]] QFileInfoList files() const { return QDir(lab_.path({})).entryInfoList(QDir::Files); }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    double fraction() { return static_cast<double>(below(1000)) / 1000; }

    template <class List>
    typename List::value_type anyOf(const List& list) {
        return *std::next(list.begin(),
                          static_cast<std::ptrdiff_t>(below(static_cast<std::size_t>(list.size()))));
    }

    template <class Widget>
    Widget* anyVisible() {
        auto widgets = lab_.window().findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.isEmpty() ? nullptr : anyOf(widgets);
    }

    void typeSomething() {
        const std::array texts{"0", "1", "-1", "0,5", "2", "12", "1e-6", "1e-30", "1000", "1e5", "x", ""};
        if (auto* field = anyVisible<ParameterField>();
            field != nullptr && field->findChild<QLineEdit*>() != nullptr) {
            auto* editor = field->findChild<QLineEdit*>();
            editor->selectAll();
            editor->insert(anyOf(texts));
            QTest::keyClick(editor, Qt::Key_Return);
        }
    }

    void dragSomewhere() {
        QWidget& window = lab_.window();
        const auto anyPlace = [&](const QWidget& in) {
            return QPoint(qRound(fraction() * in.width()), qRound(fraction() * in.height()));
        };
        const QPoint start = anyPlace(window);
        QWidget* target = window.childAt(start);
        // The scene and the charts; a press on a button or a title bar could open a menu or tear off a panel.
        if (target == nullptr || target->width() < 200 || target->height() < 130) {
            return;
        }
        const QPointF from = target->mapFrom(&window, start);
        const QPointF to = below(2) == 0 ? from : anyPlace(*target);
        const QPointer<QWidget> alive = target;
        for (const auto& [type, place] : {std::pair{QEvent::MouseButtonPress, from},
                                          {QEvent::MouseMove, to},
                                          {QEvent::MouseButtonRelease, to}}) {
            QMouseEvent event(type, place, place, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
            if (alive) {
                QApplication::sendEvent(alive, &event);
            }
        }
    }

    /// Into a scene, a chart or a film.
    void pressKeys() {
        QWidget& window = lab_.window();
        const QPointer<QWidget> target =
            window.childAt(qRound(fraction() * window.width()), qRound(fraction() * window.height()));
        for (int count = 0; count < 3 && target && target->width() >= 200 && target->height() >= 130;
             ++count) {
            QTest::keyClick(target, anyOf(std::array{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down,
                                                     Qt::Key_Return, Qt::Key_Delete, Qt::Key_Escape,
                                                     Qt::Key_Home, Qt::Key_Plus}));
        }
    }

    static bool opensMenu(const QAbstractButton& button) {
        const auto* tool = qobject_cast<const QToolButton*>(&button);
        const auto* push = qobject_cast<const QPushButton*>(&button);
        return (tool != nullptr && tool->popupMode() == QToolButton::InstantPopup) ||
               (push != nullptr && push->menu() != nullptr);
    }

    void triggerSomething() {
        auto actions = lab_.window().findChildren<QAction*>();
        actions.removeIf([](const QAction* action) {
            return !action->isVisible() || !action->isEnabled() || action->objectName().isEmpty() ||
                   action->objectName() == "quit" ||
                   std::ranges::count(presets(), action->objectName(), &Preset::name) > 0;
        });
        anyOf(actions)->trigger();
    }

    void answer(QDialog& dialog) {
        const QPointer<QDialog> alive = &dialog;
        if (const auto* box = qobject_cast<QMessageBox*>(&dialog)) {
            anyOf(box->buttons())->click();
        } else if (const auto* chooser = qobject_cast<QFileDialog*>(&dialog)) {
            WindowDriver::chooseFile(chooser->acceptMode() == QFileDialog::AcceptOpen
                                         ? anyOf(files()).filePath()
                                         : lab_.path(QStringLiteral("résultat %1").arg(below(4))))(dialog);
        } else {
            dialog.accept();
        }
        if (alive && alive->isVisible()) {
            alive->reject(); // it refused, or has begun a video
        }
    }

    WindowDriver& lab_;
    std::function<void()> goHome_;
    QTimer impatience_;
    std::mt19937 random_;
};

} // namespace bouncelab::testing
