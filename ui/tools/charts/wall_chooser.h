#pragma once

#include <QComboBox>

namespace bouncelab {

class Document;

/// Chooses the wall in the chart of force.
class WallChooser : public QComboBox {
    Q_OBJECT

public:
    explicit WallChooser(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Document& document_;
    QStringList keys_;
};

} // namespace bouncelab
