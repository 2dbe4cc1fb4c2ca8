#include "ui/export/export_dialog.h"

#include "core/base/errors.h"
#include "core/scenario/figure_keys.h"
#include "ui/export/chart_files.h"
#include "ui/export/dialog_parts.h"
#include "ui/export/figure_editor.h"
#include "ui/export/figure_page.h"
#include "ui/export/whole_run.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/screen_fit.h"
#include "ui_export_dialog.h"

#include <QFontDatabase>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

#include <cmath>

namespace bouncelab {

namespace {

constexpr int keptOnly = QDialog::Accepted + 1;

} // namespace

ExportDialog::ExportDialog(QWidget* parent, Exportables sources, int firstSubject)
    : QDialog(parent), ui_(std::make_unique<Ui::ExportDialog>()), sources_(std::move(sources)),
      editor_(new FigureEditor), keep_(new QPushButton(tr("&Keep the Changes"))) {
    ui_->setupUi(this);
    resizeWithinScreen(*this, size());
    ui_->halves->insertWidget(0, editor_);
    ui_->halves->setStretch(0, 0);
    editor_->insertTab(0, ui_->page, tr("Page"));
    editor_->setCurrentIndex(0);
    ui_->halves->setStretchFactor(ui_->preview, 1);
    ui_->typeface->addItem(tr("As in the window"), QString());
    for (const QString& family : QFontDatabase::families()) {
        ui_->typeface->addItem(family, family);
    }
    QSizePolicy steady = keep_->sizePolicy();
    steady.setRetainSizeWhenHidden(true); // or the other buttons would move under the pointer
    keep_->setSizePolicy(steady);
    keep_->setObjectName(QStringLiteral("keepFigure"));
    keep_->setToolTip(tr("Put them into the scenario, and export nothing now"));
    ui_->buttons->addButton(keep_, QDialogButtonBox::ApplyRole);
    keep_->hide();
    for (const NamedChart& chart : sources_.charts) {
        ui_->subject->addItem(chart.name, ui_->subject->count());
    }
    if (sources_.charts.size() > 1) {
        ui_->subject->addItem(tr("All charts in one figure"), int{OneFigure});
        ui_->subject->addItem(tr("All charts, a file each"), int{FileEach});
    }
    if (!sources_.apart) {
        ui_->subject->addItem(tr("Scene"), int{Scene});
    }
    ui_->subject->setCurrentIndex(std::max(0, ui_->subject->findData(firstSubject)));
    const double end = WholeRun::endOf(sources_.scenario);
    ui_->span->addItem(tr("Whole run, to %1 s").arg(displayNumber(end)));
    ui_->span->addItem(tr("As played, to %1 s").arg(displayNumber(sources_.playedTo)));
    const auto isZoomed = [&](const NamedChart& chart) { return chart.zoomed && chart.kind; };
    ui_->span->setCurrentIndex(sources_.playedTo > end && std::ranges::any_of(sources_.charts, isZoomed) ? 1
                                                                                                         : 0);
    ui_->format->addItem(tr("PNG image"), QStringLiteral("png"));
    ui_->format->addItem(tr("SVG drawing"), QStringLiteral("svg"));
    ui_->format->addItem(tr("PDF document"), QStringLiteral("pdf"));
    listStyles(*ui_->style);
    ui_->buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(120); // a burst of typing costs one picture
    connect(&previewTimer_, &QTimer::timeout, this, &ExportDialog::drawPreview);
    const auto adjust = [this] {
        adjusted_ = true;
        keep_->setVisible(!sources_.apart && !recordName(subject()).empty());
        summarise();
    };
    for (NumberField* field : {ui_->width, ui_->height, ui_->dpi, ui_->fontSize}) {
        connect(field, &QLineEdit::textEdited, this, adjust);
    }
    connect(ui_->units, &QComboBox::currentIndexChanged, this, &ExportDialog::convertUnits);
    for (QComboBox* choice : {ui_->format, ui_->style, ui_->units}) {
        connect(choice, &QComboBox::currentIndexChanged, this, adjust);
    }
    connect(ui_->title, &QLineEdit::textEdited, this, &ExportDialog::takeLooks);
    connect(ui_->typeface, &QComboBox::currentIndexChanged, this, &ExportDialog::takeLooks);
    connect(editor_, &FigureEditor::changed, this, &ExportDialog::takeLooks);
    connect(ui_->enlarge, &QCheckBox::toggled, this, &ExportDialog::summarise);
    connect(keep_, &QPushButton::clicked, this, [this] { done(keptOnly); });
    connect(ui_->span, &QComboBox::currentIndexChanged, this, &ExportDialog::summarise);
    connect(ui_->subject, &QComboBox::currentIndexChanged, this, &ExportDialog::followSubject);
    connect(ui_->buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(ui_->buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    followSubject();
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &ExportDialog::followProgress);
    poll->start(500);
}

void ExportDialog::followProgress() {
    for (NamedChart& named : sources_.charts) {
        if (const double before = named.chart.spec.progress; before < 1 && isVisible()) {
            named.chart = named.latest();
            if (named.chart.spec.progress != before) {
                summarise();
            }
        }
    }
}

ExportDialog::~ExportDialog() = default;

int ExportDialog::subject() const {
    return ui_->subject->currentData().toInt();
}

theme::Style ExportDialog::chosenStyle() const {
    return styleIn(*ui_->style);
}

bool ExportDialog::inMillimetres() const {
    return ui_->units->currentIndex() == 1;
}

QString ExportDialog::settingsGroup() const {
    return QString::fromLatin1(sources_.apart           ? "neverRemembered"
                               : subject() == Scene     ? "sceneExport"
                               : subject() == OneFigure ? "figureExport"
                                                        : "chartExport");
}

void ExportDialog::followSubject() {
    if (!adjusted_) {
        recallChoices();
    }
    if (subject() == Scene) {
        const QSignalBlocker quiet(ui_->format);
        ui_->format->setCurrentIndex(0);
    }
    ui_->rows->setRowVisible(ui_->span, showsTheRun(subject()));
    ui_->format->setEnabled(subject() != Scene);
    ui_->title->setEnabled(subject() != FileEach);
    ui_->rows->setRowVisible(ui_->typeface, !recordName(subject()).empty());
    showRecord();
    summarise();
}

std::string ExportDialog::recordName(int subject) const {
    if (subject == Scene || subject == FileEach) {
        return {};
    }
    const std::string own = subject >= 0 ? sources_.charts.at(subject).chart.spec.name : std::string();
    return own.empty() ? std::string(allChartsFigure) : own;
}

QString ExportDialog::usualTitle() const {
    return subject() >= 0           ? sources_.charts.at(subject()).chart.spec.title
           : subject() == OneFigure ? QString::fromStdString(sources_.scenario.title())
                                    : QString();
}

void ExportDialog::showRecord() {
    namespace own = keys::figure;
    const std::string name = recordName(subject());
    const Parameters record = figureOf(figures(), name);
    editor_->edit(name.empty() ? std::nullopt : std::optional(record),
                  subject() >= 0 ? &sources_.charts.at(subject()).chart : nullptr);
    const QString title = QString::fromStdString(record.text(own::title));
    ui_->title->setText(!record.flag(own::showTitle) ? QString() : title.isEmpty() ? usualTitle() : title);
    ui_->title->setCursorPosition(0);
    const QSignalBlocker quiet(ui_->typeface);
    const QString typeface = QString::fromStdString(record.text(own::typeface));
    if (ui_->typeface->findData(typeface) < 0) {
        ui_->typeface->addItem(typeface, typeface); // of another computer, as the preview will say
    }
    ui_->typeface->setCurrentIndex(ui_->typeface->findData(typeface));
}

void ExportDialog::takeLooks() {
    namespace own = keys::figure;
    if (!recordName(subject()).empty()) {
        const QString title = ui_->title->text();
        Parameters record = editor_->figure();
        record.set(own::showTitle, !title.trimmed().isEmpty());
        record.set(own::title, title == usualTitle() ? std::string() : title.toStdString());
        record.set(own::typeface, ui_->typeface->currentData().toString().toStdString());
        if (record != figureOf(figures(), recordName(subject()))) {
            sources_.scenario.figures = withFigure(figures(), record);
            hasNewLooks_ = true;
            keep_->setVisible(!sources_.apart);
        }
    }
    summarise();
}

void ExportDialog::keepPage() {
    const std::string name = recordName(subject());
    const Parameters record = figureOf(figures(), name);
    const Parameters paged = withPage(record, typedSize(inMillimetres()).value(), chosenStyle());
    // With no record, the command line makes the usual page.
    if (!name.empty() && (hasFigure(figures(), name) || paged != withPage(record, {}, theme::Style::Light))) {
        sources_.scenario.figures = withFigure(figures(), paged);
    }
}

void ExportDialog::recallChoices() {
    QSettings settings;
    settings.beginGroup(settingsGroup());
    const PictureSize usual = subject() == Scene       ? PictureSize{{1920, 1440}, 192}
                              : subject() == OneFigure ? PictureSize{{2000, 2000}}
                                                       : sources_.apart.value_or(PictureSize{});
    recall(settings, *ui_->format, 0);
    recall(settings, *ui_->style,
           static_cast<int>(subject() == Scene ? theme::windowStyle() : theme::Style::Light));
    recall(settings, *ui_->units, 0);
    recall(settings, *ui_->width, usual.pixels.width());
    recall(settings, *ui_->height, usual.pixels.height());
    recall(settings, *ui_->dpi, usual.dpi);
    recall(settings, *ui_->fontSize, usual.fontPoints);

    const Parameters record = figureOf(figures(), recordName(subject()));
    if (hasFigure(figures(), recordName(subject()))) {
        const PictureSize size = sizeIn(record, usual);
        const Parameters page = withPage(record, size, record.chosen<theme::Style>(keys::figure::style));
        const QSignalBlocker quietStyle(ui_->style);
        const QSignalBlocker quietUnits(ui_->units);
        ui_->style->setCurrentIndex(record.chosen<int>(keys::figure::style));
        ui_->dpi->setNumber(size.dpi);
        ui_->fontSize->setNumber(size.fontPoints);
        // A size that was typed in pixels stays in pixels.
        if (const auto typed = typedSize(inMillimetres()); !typed || typed->pixels != size.pixels) {
            ui_->units->setCurrentIndex(1);
            ui_->width->setNumber(page.number(keys::figure::width));
            ui_->height->setNumber(page.number(keys::figure::height));
        }
    }
}

void ExportDialog::rememberChoices() const {
    remember(settingsGroup(), {ui_->format, ui_->style, ui_->units},
             {ui_->width, ui_->height, ui_->dpi, ui_->fontSize});
}

std::optional<PictureSize> ExportDialog::typedSize(bool millimetres) const {
    const auto dpi = ui_->dpi->number();
    const auto font = ui_->fontSize->number();
    const auto pixels = [&](const NumberField& field) {
        const auto typed = field.number();
        return typed && dpi && millimetres ? wholeNumber(std::round(*typed / millimetresPerInch * *dpi))
                                           : wholeNumber(typed);
    };
    const auto across = pixels(*ui_->width);
    const auto down = pixels(*ui_->height);
    if (!across || !down || !dpi || !font) {
        return std::nullopt;
    }
    return PictureSize{{*across, *down}, *dpi, *font};
}

void ExportDialog::convertUnits() {
    if (const auto size = typedSize(!inMillimetres()); size && size->dpi > 0) {
        const auto converted = [&](int pixels) {
            return inMillimetres() ? std::round(100.0 * pixels * millimetresPerInch / size->dpi) / 100
                                   : pixels;
        };
        ui_->width->setNumber(converted(size->pixels.width()));
        ui_->height->setNumber(converted(size->pixels.height()));
    }
}

QString ExportDialog::objection() const {
    if (editor_->hasProblem()) {
        return tr("A field holds what cannot be used, and says why.");
    }
    const auto size = typedSize(inMillimetres());
    return size ? size->objection(subject() == OneFigure ? sources_.charts.size() : 1)
                : tr("Size, resolution and font size must be numbers above 0, and pixels must be whole.");
}

void ExportDialog::summarise() {
    const QString fault = objection();
    QStringList facts;
    for (const NamedChart& named : sources_.charts) {
        if (const double done = named.chart.spec.progress; done < 1) {
            facts << tr("The analysis is only %1% computed so far.").arg(qFloor(100 * done));
        }
    }
    if (const auto size = typedSize(inMillimetres()); size && fault.isEmpty()) {
        const QSize paper = (QSizeF(size->pixels) * millimetresPerInch / size->dpi).toSize();
        facts << tr("On paper: %1 × %2 mm.").arg(paper.width()).arg(paper.height());
        if (ui_->format->currentIndex() == 0 && !sources_.apart) {
            facts << tr("%1 × %2 pixels, with the scenario inside: open the picture to get it back.")
                         .arg(size->pixels.width())
                         .arg(size->pixels.height());
        }
        if (subject() == FileEach) {
            facts << tr("The preview shows the first of %n file(s).", nullptr,
                        static_cast<int>(sources_.charts.size()));
        }
        previewTimer_.start();
    }
    showFault(fault, facts.join(u' '));
}

void ExportDialog::showFault(const QString& fault, const QString& facts) {
    showSummary(*ui_->summary, fault, facts);
    keep_->setEnabled(fault.isEmpty());
    ui_->preview->setEnabled(fault.isEmpty());
    ui_->buttons->button(QDialogButtonBox::Ok)->setEnabled(fault.isEmpty());
}

bool ExportDialog::showsTheRun(int subject) const {
    const auto isOfTheRun = [](const NamedChart& chart) { return chart.kind.has_value(); };
    return subject >= 0 ? isOfTheRun(sources_.charts[static_cast<std::size_t>(subject)])
                        : subject != Scene && std::ranges::any_of(sources_.charts, isOfTheRun);
}

const WholeRun* ExportDialog::wholeRunFor(int subject) {
    if (!showsTheRun(subject) || ui_->span->currentIndex() != 0) {
        return nullptr;
    }
    if (!wholeRun_) {
        wholeRun_ = std::make_unique<WholeRun>(
            sources_.scenario, std::ranges::any_of(sources_.charts, [](const NamedChart& chart) {
                return chart.kind && chart.kind->is<plot::Divergence>();
            }));
    }
    return wholeRun_.get();
}

FigureChart ExportDialog::chartOf(const NamedChart& named, int subject) {
    const WholeRun* whole = wholeRunFor(subject);
    if (whole == nullptr || !named.kind) {
        return named.chart;
    }
    const ChartSpec spec = whole->chart(*named.kind);
    return {spec, named.zoomed ? named.chart.view : naturalView(spec)};
}

Figure ExportDialog::figure(int subject, PictureSize size) {
    std::vector<FigureChart> charts;
    if (subject == OneFigure) {
        for (const NamedChart& named : sources_.charts) {
            charts.emplace_back(chartOf(named, subject)).spec.title = named.name;
        }
    } else {
        charts = {chartOf(sources_.charts.at(subject), subject)};
    }
    Figure result = figureFrom(std::move(charts), sources_.scenario, recordName(subject), size);
    result.style = chosenStyle();
    return result;
}

QImage ExportDialog::sceneImage(PictureSize size) const {
    return titledScene(sources_.scene, ui_->title->text(), chosenStyle(), size);
}

void ExportDialog::drawPreview() {
    const auto size = typedSize(inMillimetres());
    if (!size || !objection().isEmpty() || !isVisible()) {
        return;
    }
    const int shown = subject() == FileEach ? 0 : subject();
    if (const WholeRun* whole = wholeRunFor(shown); whole != nullptr && !whole->isReady()) {
        ui_->preview->setText(tr("Running to the end… %1%").arg(qFloor(100 * whole->progress())));
        previewTimer_.start();
        return;
    }
    // The very same drawing, at the screen's resolution or at the one that fits.
    QSize room = (ui_->preview->contentsRect().size() - QSize(16, 16)) * devicePixelRatio();
    const QSize onPaper = size->pixels * (screen()->physicalDotsPerInch() * devicePixelRatio() / size->dpi);
    const bool fits = room.expandedTo(onPaper) == room;
    ui_->enlarge->setVisible(fits);
    room = fits && !ui_->enlarge->isChecked() ? onPaper : room;
    PictureSize small = *size;
    small.pixels = size->pixels.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    small.dpi *= static_cast<double>(small.pixels.width()) / size->pixels.width();
    try {
        QImage image = subject() == Scene ? sceneImage(small) : figureImage(figure(shown, *size), small);
        image.setDevicePixelRatio(devicePixelRatio());
        ui_->preview->setPixmap(QPixmap::fromImage(image));
        const int percent = qRound(100.0 * small.pixels.width() / onPaper.width());
        ui_->previewSize->setText(percent == 100
                                      ? tr("The preview has its size on paper.")
                                      : tr("The preview has %1% of its size on paper.").arg(percent));
    } catch (const InputError& error) {
        showFault(causeOf(error), {});
    } catch (const std::exception& error) {
        ui_->preview->setText(causeOf(error));
    }
}

void ExportDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    previewTimer_.start();
}

void ExportDialog::accept() {
    if (objection().isEmpty()) {
        QDialog::accept();
    }
}

bool ExportDialog::run() {
    const int answer = exec();
    if (answer == Rejected) {
        return false;
    }
    // The first page of a chart is no more an edit than a zoom is. One that replaces another must be undone.
    hasNewLooks_ = hasNewLooks_ || answer == keptOnly || hasFigure(figures(), recordName(subject()));
    keepPage();
    if (!sources_.apart) {
        rememberChoices();
    }
    if (answer != keptOnly) {
        exportSubject();
    }
    return true;
}

void ExportDialog::exportSubject() {
    const PictureSize size = typedSize(inMillimetres()).value_or(PictureSize{});
    const QString suffix = ui_->format->currentData().toString();
    const QString suggested = subject() >= 0
                                  ? sources_.charts.at(subject()).source + u' ' + ui_->subject->currentText()
                              : subject() == Scene ? tr("%1 scene").arg(sources_.name)
                                                   : sources_.name;
    const QString path =
        askWhereToSave(parentWidget(), windowTitle(), suggested, ui_->format->currentText(), suffix);
    if (path.isEmpty()) {
        return;
    }
    // An extension that the user typed says more than the earlier choice.
    const PictureFormat format =
        pictureFormatOf(path).value_or(static_cast<PictureFormat>(ui_->format->currentIndex()));
    if (subject() == FileEach) {
        QStringList names;
        for (const NamedChart& chart : sources_.charts) {
            names << chart.name;
        }
        exportEachChart(
            parentWidget(), pictureFormatOf(path) ? path : path + u'.' + suffix, names,
            [&](int index) { return figureFile(figure(index, size), size, format, sources_.scenario); });
        return;
    }
    exportFile(parentWidget(), path, [&] {
        if (subject() != Scene) {
            return figureFile(figure(subject(), size), size, format, sources_.scenario);
        }
        requireSuffix(path, QStringLiteral("png"));
        return pngFile(sceneImage(size), size.dpi, sources_.scenario);
    });
}

} // namespace bouncelab
