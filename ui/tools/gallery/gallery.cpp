#include "ui/tools/gallery/gallery.h"

#include "core/scenario/lesson.h"
#include "ui/document/presets.h"
#include "ui/tools/gallery/card_delegate.h"
#include "ui/tools/gallery/preview.h"
#include "ui/tools/gallery/thumbnail.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/style/phrase.h"
#include "ui_gallery_form.h"

#include <QKeyEvent>
#include <QPushButton>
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

QString descriptionOf(const Scenario& scenario) {
    QString text = QString::fromStdString(scenario.about.text(keys::about::notes));
    for (const Question& question : questionsOf(scenario)) {
        text +=
            QStringLiteral("\n\n") + Gallery::tr("Question: %1").arg(QString::fromStdString(question.text));
    }
    return text;
}

/// In lower case and without accents, so that "bezier" finds "Bézier".
QString searchable(const QString& text) {
    return text.simplified()
        .toCaseFolded()
        .normalized(QString::NormalizationForm_KD)
        .removeIf([](QChar letter) { return letter.isMark(); });
}

} // namespace

Gallery::Gallery(QWidget* parent) : QDialog(parent), form_(std::make_unique<Ui::GalleryForm>()) {
    form_->setupUi(this);
    form_->experimentPicture->setFixedSize(thumbnailSize);
    form_->experimentTitle->setFixedWidth(thumbnailSize.width());
    form_->experimentNotes->setFixedWidth(thumbnailSize.width());
    form_->experiments->setItemDelegate(new CardDelegate(*form_->experiments));
    form_->experiments->viewport()->setAttribute(Qt::WA_Hover);
    resizeWithinScreen(*this, {1070, 720});

    const Parameters lesson(lessonTable());
    for (const Choice& topic : lesson.spec(keys::lesson::topic).choices) {
        form_->galleryTopic->addItem(form_->galleryTopic->count() == 0 ? tr("All topics")
                                                                       : translated(topic.label));
        for (const Choice& level : lesson.spec(keys::lesson::level).choices) {
            addGroup(topic, level);
        }
    }
    for (const Choice& level : lesson.spec(keys::lesson::level).choices) {
        form_->galleryLevel->addItem(translated(level.label));
    }

    openButton_ = form_->buttons->addButton(tr("&Open Experiment"), QDialogButtonBox::AcceptRole);
    openButton_->setObjectName(QStringLiteral("openExperiment"));
    openButton_->setDefault(true);
    form_->buttons->addButton(tr("&Close"), QDialogButtonBox::RejectRole)
        ->setObjectName(QStringLiteral("closeGallery"));

    connect(form_->gallerySearch, &QLineEdit::textChanged, this, &Gallery::filter);
    connect(form_->galleryTopic, &QComboBox::currentIndexChanged, this, &Gallery::filter);
    connect(form_->galleryLevel, &QComboBox::currentIndexChanged, this, &Gallery::filter);
    new QShortcut(QKeySequence::Find, this, form_->gallerySearch, qOverload<>(&QWidget::setFocus));
    connect(form_->experiments, &QListWidget::currentItemChanged, this, &Gallery::showCurrent);
    connect(form_->experiments, &QListWidget::itemDoubleClicked, this, &Gallery::openCurrent);
    connect(form_->buttons, &QDialogButtonBox::accepted, this, &Gallery::openCurrent);
    connect(form_->buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // The first row is a heading, at which the list's own Home key would stick.
    new QShortcut(Qt::Key_Home, form_->experiments, this, &Gallery::goToFirst, Qt::WidgetShortcut);
    form_->experiments->installEventFilter(this);
    goToFirst();
    form_->experiments->setFocus();
    photograph(0);
    theme::onChange(this, [this] {
        if (std::exchange(pictureStyle_, theme::windowStyle()) != theme::windowStyle()) {
            photograph(0);
        }
    });
}

Gallery::~Gallery() = default;

bool Gallery::eventFilter(QObject* watched, QEvent* event) {
    // Typing in the list searches.
    const QString typed =
        event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->text() : QString();
    if (watched == form_->experiments && !typed.isEmpty() && typed.front().isLetterOrNumber()) {
        form_->gallerySearch->setText(typed);
        form_->gallerySearch->setFocus();
        return true;
    }
    return QDialog::eventFilter(watched, event);
}

void Gallery::addGroup(const Choice& topic, const Choice& level) {
    bool hasHeading = false;
    for (const Preset& preset : presets()) {
        const Parameters& lesson = preset.scenario.lesson;
        if (lesson.text(keys::lesson::topic) != topic.key || lesson.text(keys::lesson::level) != level.key) {
            continue;
        }
        if (!std::exchange(hasHeading, true)) {
            const QString subject = lesson.chosen<int>(keys::lesson::topic) == 0 ? tr("Your own experiment")
                                                                                 : translated(topic.label);
            auto* heading = new QListWidgetItem(tr("%1  ·  %2").arg(subject, translated(level.label)),
                                                form_->experiments);
            heading->setFlags(Qt::NoItemFlags);
        }
        addCard(preset);
    }
}

void Gallery::filter() {
    const QStringList words = searchable(form_->gallerySearch->text()).split(u' ', Qt::SkipEmptyParts);
    QListWidgetItem* heading = nullptr;
    for (int row = 0; row < form_->experiments->count(); ++row) {
        QListWidgetItem* item = form_->experiments->item(row);
        if (!cards_.contains(item)) {
            (heading = item)->setHidden(true);
            continue;
        }
        const Scenario& scenario = cards_.at(item).preset->scenario;
        const auto isChosen = [&](const QComboBox* box, TextKey key) {
            return box->currentIndex() == 0 || box->currentIndex() == scenario.lesson.chosen<int>(key);
        };
        const QString text = searchable(QStringList{
            item->text(), heading->text(), translated(scenario.model->info.title), descriptionOf(scenario)}
                                            .join(u' '));
        const bool isForAnyLevel = scenario.lesson.chosen<int>(keys::lesson::level) == 0;
        const bool suits =
            isChosen(form_->galleryTopic, keys::lesson::topic) &&
            (isForAnyLevel || isChosen(form_->galleryLevel, keys::lesson::level)) &&
            std::ranges::all_of(words, [&](const QString& word) { return text.contains(word); });
        item->setHidden(!suits);
        heading->setHidden(heading->isHidden() && !suits);
    }
    goToFirst();
}

void Gallery::goToFirst() {
    int row = 0;
    while (row < form_->experiments->count() &&
           (form_->experiments->isRowHidden(row) || !cards_.contains(form_->experiments->item(row)))) {
        ++row;
    }
    form_->experiments->setCurrentRow(row);
    form_->experiments->scrollToTop();
    showCurrent();
}

void Gallery::addCard(const Preset& preset) {
    auto* item = new QListWidgetItem(QString::fromStdString(preset.scenario.title()), form_->experiments);
    item->setData(Qt::AccessibleDescriptionRole,
                  QString::fromStdString(preset.scenario.about.text(keys::about::notes)));
    QImage blank(thumbnailSize, QImage::Format_RGB32);
    blank.fill(theme::inScene(theme::sceneBackground, pictureStyle_));
    cards_[item] = {&preset, blank};
}

void Gallery::photograph(int row) {
    QListWidgetItem* item = form_->experiments->item(row);
    if (const auto card = cards_.find(item); card != cards_.end()) {
        const auto work = [this, row, item, &scenario = card->second.preset->scenario] {
            return [this, row, item, &scenario, preview = makePreview(scenario)] {
                photograph(row + 1);
                showPicture(item, paintThumbnail(scenario, preview, pictureStyle_));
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
        showNotes(*form_->experimentNotes, descriptionOf(scenario));
    } else {
        form_->experimentPicture->clear();
        form_->experimentTitle->setText(tr("No experiment suits this search."));
        form_->experimentNotes->clear();
    }
    openButton_->setEnabled(form_->experiments->currentItem() != nullptr);
}

void Gallery::openCurrent() {
    if (const auto card = cards_.find(form_->experiments->currentItem()); card != cards_.end()) {
        form_->experiments->setFocus(); // for the next visit
        accept();
        emit chosen(*card->second.preset);
    }
}

} // namespace bouncelab
