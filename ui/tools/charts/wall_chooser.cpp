#include "ui/tools/charts/wall_chooser.h"

#include "ui/document/document.h"
#include "ui/views/charts/gas_charts.h"

namespace bouncelab {

WallChooser::WallChooser(Document& document, QWidget* parent) : QComboBox(parent), document_(document) {
    setObjectName(QStringLiteral("forcePiece"));
    setAccessibleName(tr("Piece in the chart of force"));
    setToolTip(
        tr("The piece whose force is charted, marked purple in the scene. Pieces of one name count as one."));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this, [this](int index) {
        document_.setView(keys::view::forcePiece, keys_.value(index).toStdString());
    });
    connect(&document, &Document::changed, this, [this] {
        if (isVisible()) {
            refresh();
        }
    });
}

void WallChooser::showEvent(QShowEvent* event) {
    refresh();
    QComboBox::showEvent(event);
}

void WallChooser::refresh() {
    const Scenario& scenario = document_.scenario();
    QStringList keys;
    QStringList names;
    for (const WallGroup& wall : scenario.model->abilities.walls(scenario.parameters)) {
        keys << QString::fromStdString(wall.key);
        names << tr("On %1").arg(wallName(wall));
    }
    if (keys != keys_) {
        keys_ = keys;
        clear();
        addItems(names);
    }
    setCurrentIndex(static_cast<int>(keys.indexOf(QString::fromStdString(scenario.chosenWall().key))));
}

} // namespace bouncelab
