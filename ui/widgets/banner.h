#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace bouncelab {

/// A strip of plain text above the scene, with a button if there is a remedy.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// An empty message hides the strip.
    void say(const QString& message, const QString& remedy = {});

    [[nodiscard]] QWidget* button() const;

signals:
    void remedyChosen();

private:
    QLabel* message_;
    QPushButton* remedy_;
};

} // namespace bouncelab
