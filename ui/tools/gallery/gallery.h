#pragma once

#include "core/run/job.h"
#include "ui/widgets/style/theme.h"

#include <QDialog>

#include <map>

class QListWidgetItem;
class QPushButton;

namespace Ui {
class GalleryForm;
}

namespace bouncelab {

struct Choice;
struct Preset;

/// The presets as pictures, by topic and level, with the notes of the chosen one. The pictures come as they
/// are ready.
class Gallery : public QDialog {
    Q_OBJECT

public:
    explicit Gallery(QWidget* parent);
    ~Gallery() override;

signals:
    void chosen(const bouncelab::Preset& preset);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Card {
        const Preset* preset;
        QImage picture;
    };

    /// A heading and its cards, if there are any.
    void addGroup(const Choice& topic, const Choice& level);
    /// Shows the cards that suit the search and the two choices, and the headings over them.
    void filter();
    void goToFirst();
    void addCard(const Preset& preset);
    /// Makes the pictures from this row on, one after another.
    void photograph(int row);
    void showPicture(QListWidgetItem* item, const QImage& picture);
    void showCurrent();
    void openCurrent();

    std::unique_ptr<Ui::GalleryForm> form_;
    QPushButton* openButton_ = nullptr;
    std::map<const QListWidgetItem*, Card> cards_;
    theme::Style pictureStyle_ = theme::windowStyle();
    Job photographer_;
};

} // namespace bouncelab
