#include "ui/tools/measure/film/ball_dialog.h"

#include "ui/tools/measure/film/film_viewer.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/style/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainterPath>
#include <QPushButton>

namespace bouncelab {

std::optional<BallHint> askForBall(QWidget* parent, const std::string& path, double time,
                                   const QString& message) {
    std::optional<QPointF> place;
    QDialog dialog(parent);
    dialog.setObjectName(QStringLiteral("ballDialog"));
    dialog.setWindowTitle(FilmViewer::tr("Where Is the Ball?"));
    resizeWithinScreen(dialog, {720, 600});
    auto* words = new QLabel(
        (message + u'\n' +
         FilmViewer::tr(
             "Go to a frame that shows the ball, and click on it. Shift and the arrows aim by keyboard."))
            .trimmed());
    words->setTextFormat(Qt::PlainText);
    words->setWordWrap(true);
    auto* viewer = new FilmViewer;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* follow = buttons->button(QDialogButtonBox::Ok);
    follow->setText(FilmViewer::tr("&Follow This Ball"));
    follow->setEnabled(false); // it serves the keyboard; a click needs none
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(words);
    layout->addWidget(viewer, 1);
    layout->addWidget(buttons);

    FrameView& view = viewer->view();
    view.setMarks([&](QPainter& painter, const QTransform& toWidget) {
        if (place) {
            drawCased(painter, crosshair(toWidget.map(*place), 4), theme::yellow, 2);
        }
    });
    QObject::connect(&view, &FrameView::released, &dialog, [&](QPointF clicked) {
        place = clicked;
        dialog.accept();
    });
    QObject::connect(&view, &FrameView::nudged, &dialog, [&](QPointF shift) {
        place = view.placeAt(view.toWidget().map(place.value_or(view.placeAt(view.rect().center())) + shift));
        follow->setEnabled(true);
        follow->setDefault(true);
        view.update();
    });
    QObject::connect(&viewer->reader(), &FilmReader::failed, words, &QLabel::setText);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    viewer->reader().open(path, time);
    viewer->setFocus();
    if (dialog.exec() != QDialog::Accepted || !place) {
        return std::nullopt;
    }
    return BallHint{viewer->reader().frame().time, {place->x(), place->y()}};
}

} // namespace bouncelab
