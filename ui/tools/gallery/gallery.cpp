#include "ui/tools/gallery/gallery.h"

#include "core/systems/catalogue.h"
#include "ui/document/presets.h"
#include "ui/tools/gallery/card_delegate.h"
#include "ui/tools/gallery/preview.h"
#include "ui/tools/gallery/thumbnail.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"
#include "ui_gallery_form.h"

#include <QScreen>
#include <QShortcut>

namespace bouncelab {
namespace {

/// As plain text, with the "Watch:" or "Try:" that opens a paragraph in bold.
void showNotes(QPlainTextEdit& view, const QString& notes) {
    view.clear();
    QTextCursor cursor(view.document());
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    for (const QString& line : notes.split(u'\n')) {
        const QString word = line.section(u' ', 0, 0);
        const qsizetype lead = word.endsWith(u':') ? word.size() : 0;
        cursor.insertText(line.left(lead), bold);
        cursor.insertText(line.mid(lead) + u'\n', {});
    }
    cursor.deletePreviousChar();
    view.moveCursor(QTextCursor::Start);
}

} // namespace

Gallery::Gallery(QWidget* parent) : QDialog(parent), form_(std::make_unique<Ui::GalleryForm>()) {
    form_->setupUi(this);
    form_->experimentPicture->setFixedSize(thumbnailSize);
    form_->experimentTitle->setFixedWidth(thumbnailSize.width());
    form_->experimentNotes->setFixedWidth(thumbnailSize.width());
    form_->experiments->setItemDelegate(new CardDelegate(*form_->experiments));
    form_->experiments->viewport()->setAttribute(Qt::WA_Hover);
    resize(QSize(1070, 720).boundedTo(screen()->availableSize() - QSize(40, 70)));

    for (const Model* model : catalogue()) {
        addGroup(*model, false);
        addGroup(*model, true);
    }
    connect(form_->experiments, &QListWidget::currentItemChanged, this, &Gallery::showCurrent);
    connect(form_->experiments, &QListWidget::itemDoubleClicked, this, &Gallery::openCurrent);
    connect(form_->openExperiment, &QPushButton::clicked, this, &Gallery::openCurrent);
    connect(form_->closeGallery, &QPushButton::clicked, this, &QDialog::reject);
    // The first row is a heading, at which the list's own Home key would stick.
    const auto goToFirst = [this] {
        form_->experiments->setCurrentRow(1);
        form_->experiments->scrollToTop();
    };
    new QShortcut(Qt::Key_Home, form_->experiments, this, goToFirst, Qt::WidgetShortcut);
    goToFirst();
    photograph(0);
}

Gallery::~Gallery() = default;

void Gallery::addGroup(const Model& model, bool collideOrSpin) {
    bool hasHeading = false;
    for (const Preset& preset : presets()) {
        const Parameters& values = preset.scenario.parameters;
        if (preset.scenario.model != &model ||
            (model.abilities.interacts(values) || model.abilities.spins(values)) != collideOrSpin) {
            continue;
        }
        if (!std::exchange(hasHeading, true)) {
            const QString title = translated(model.info.title);
            auto* heading = new QListWidgetItem(
                collideOrSpin ? tr("%1: collisions and spin").arg(title) : title, form_->experiments);
            heading->setFlags(Qt::NoItemFlags);
        }
        addCard(preset);
    }
}

void Gallery::addCard(const Preset& preset) {
    auto* item = new QListWidgetItem(QString::fromStdString(preset.scenario.title()), form_->experiments);
    item->setData(Qt::AccessibleDescriptionRole,
                  QString::fromStdString(preset.scenario.about.text(keys::about::notes)));
    QImage blank(thumbnailSize, QImage::Format_RGB32);
    blank.fill(theme::sceneBackground);
    cards_[item] = {&preset, blank};
}

void Gallery::photograph(int row) {
    QListWidgetItem* item = form_->experiments->item(row);
    if (const auto card = cards_.find(item); card != cards_.end()) {
        const auto work = [this, row, item, &scenario = card->second.preset->scenario] {
            return [this, row, item, &scenario, preview = makePreview(scenario)] {
                photograph(row + 1);
                showPicture(item, paintThumbnail(scenario, preview));
            };
        };
        photographer_.start(work, [this, row](const std::exception& /*error*/) {
            photograph(row + 1);
        }); // its card stays blank
    } else if (item != nullptr) {
        photograph(row + 1);
    }
}

void Gallery::showPicture(QListWidgetItem* item, const QImage& picture) {
    const auto fitted = [&](QSize size) {
        QImage image =
            picture.scaled(size * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    };
    cards_.at(item).picture = fitted(thumbnailSize);
    item->setData(CardDelegate::pictureRole, fitted(CardDelegate::pictureSize));
    if (item == form_->experiments->currentItem()) {
        showCurrent();
    }
}

void Gallery::showCurrent() {
    if (const auto card = cards_.find(form_->experiments->currentItem()); card != cards_.end()) {
        const Scenario& scenario = card->second.preset->scenario;
        form_->experimentPicture->setPixmap(QPixmap::fromImage(card->second.picture));
        form_->experimentTitle->setText(QString::fromStdString(scenario.title()));
        showNotes(*form_->experimentNotes, QString::fromStdString(scenario.about.text(keys::about::notes)));
    }
}

void Gallery::openCurrent() {
    if (const auto card = cards_.find(form_->experiments->currentItem()); card != cards_.end()) {
        form_->experiments->setFocus(); // for the next visit
        accept();
        emit chosen(*card->second.preset);
    }
}

} // namespace bouncelab
