#include "ui/tools/instruments/instrument_panel.h"

#include "core/instruments/catalogue.h"
#include "core/instruments/common/wording.h"
#include "core/systems/catalogue.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/instruments/instrument_views.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"
#include "ui_instrument_panel.h"

#include <QMainWindow>
#include <QMenu>

namespace bouncelab {
namespace {

constexpr int percentOfWindow = 46;

/// Marks the first letter that no other entry of the menu has taken.
QString withMnemonic(QString text, const QMenu& menu) {
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QString mark = u'&' + text.mid(i, 1);
        if (text.at(i).isLetter() && std::ranges::none_of(menu.actions(), [&](const QAction* entry) {
                return entry->text().contains(mark, Qt::CaseInsensitive);
            })) {
            return text.insert(i, u'&');
        }
    }
    return text;
}

/// The flags of the panels that make room for an instrument. Under a narrow scene the bounce table has none.
std::vector<std::string> chartFlags() {
    std::vector<std::string> flags{keys::view::bounceTable};
    std::ranges::transform(allCharts(), std::back_inserter(flags), &Chart::flag);
    return flags;
}

} // namespace

InstrumentPanel::InstrumentPanel(const Workbench& bench)
    : ChartPanel(
          QStringLiteral("instrumentPanel"), tr("Analysis"), [this] { return chart_; }, bench),
      window_(bench.window), document_(bench.document), player_(bench.player), analyser_(document_),
      ui_(std::make_unique<Ui::InstrumentPanel>()), menu_(new QMenu(tr("&Analyse"), &window_)),
      startIcon_(theme::icon(QStringLiteral("play"))), stopIcon_(theme::icon(QStringLiteral("pause"))) {
    auto* content = new QWidget;
    ui_->setupUi(content);
    setWidget(content);
    ui_->pages->insertWidget(0, &view());
    ui_->instrumentTabs->setExpanding(false);
    ui_->instrumentTabs->setDrawBase(false);

    for (const Instrument* instrument : instruments()) {
        addInstrument(*instrument);
    }
    ui_->instrumentTabs->updateGeometry(); // a hidden tab bar does not tell its layout of new tabs

    afterZooming_.setSingleShot(true);
    afterZooming_.setInterval(150);
    connect(&afterZooming_, &QTimer::timeout, this, &InstrumentPanel::storeZoom);
    connect(&view(), &ChartView::zoomChanged, &afterZooming_, qOverload<>(&QTimer::start));
    connect(&view(), &ChartView::clicked, this, &InstrumentPanel::play);
    connect(ui_->instrumentTabs, &QTabBar::currentChanged, this,
            [this](int index) { open(*tabs_.at(index).view.instrument); });
    connect(ui_->startStop, &QAbstractButton::clicked, this,
            [this] { analyser_.isRunning() ? analyser_.stop() : analyser_.start(); });
    connect(ui_->details, &QAbstractButton::clicked, this,
            [this] { details()->show(*analyser_.analysis(), this); });
    connect(this, &Panel::closedByUser, this, &InstrumentPanel::putAway);
    connect(&analyser_, &Analyser::updated, this, &InstrumentPanel::showResult);
    connect(&document_, &Document::replaced, this, [this] {
        foldedCharts_.clear();
        shown_ = nullptr;
    });
    connect(&document_, &Document::changed, this, &InstrumentPanel::followDocument);
    arrange();
}

InstrumentPanel::~InstrumentPanel() = default;

void InstrumentPanel::addInstrument(const Instrument& instrument) {
    const InstrumentView looks = viewOf(instrument);
    QWidget* form = looks.newForm(document_);
    const QString title = translated(instrument.title);
    const int index =
        ui_->instrumentTabs->addTab(instrument.tabTitle.empty() ? title : translated(instrument.tabTitle));
    ui_->instrumentTabs->setTabToolTip(index, title + QStringLiteral(". ") + translated(instrument.purpose));
    ui_->forms->addWidget(form);
    for (ParameterField* field : (new FormBinder(*form, document_, &Scenario::analysis))->fields()) {
        field->tighten();
        field->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred); // to stay by its label
    }
    const QKeySequence keys(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    QAction* action = newAction(menu_,
                                {instrument.name.c_str(),
                                 withMnemonic(asCommand(instrument.title), *menu_),
                                 nullptr,
                                 {keys},
                                 translated(instrument.purpose)},
                                [this, &instrument] {
                                    if (shown_ == &instrument) {
                                        putAway();
                                    } else {
                                        open(instrument);
                                        raise();
                                        ui_->pages->currentWidget()->setFocus();
                                    }
                                });
    action->setCheckable(true);
    menu_->addAction(action);
    menu_->setToolTipsVisible(true);
    tabs_.push_back({looks, form, action});
}

const InstrumentView::Details* InstrumentPanel::details() const {
    const auto tab =
        std::ranges::find(tabs_, analyser_.instrument(), [](const Tab& one) { return one.view.instrument; });
    return tab != tabs_.end() && tab->view.details ? &*tab->view.details : nullptr;
}

void InstrumentPanel::arrange() {
    setUsefulHeight(480);
    setFloating(false);
    window_.addDockWidget(Qt::RightDockWidgetArea, this);
    hide();
    followDocument();
}

void InstrumentPanel::open(const Instrument& instrument) {
    storeZoom();
    Parameters values = document_.scenario().view.with(keys::view::instrument, instrument.name);
    if (shown_ == nullptr && !isFloating() && window_.dockWidgetArea(this) == Qt::RightDockWidgetArea) {
        for (const std::string& flag : chartFlags()) {
            if (values.flag(flag)) {
                foldedCharts_.push_back(flag);
                values.set(flag, false);
            }
        }
    }
    document_.edit(&Scenario::view, values);
}

void InstrumentPanel::putAway() {
    if (shown_ == nullptr) {
        return;
    }
    storeZoom();
    Parameters values = document_.scenario().view.with(keys::view::instrument, "none");
    for (const std::string& flag : std::exchange(foldedCharts_, {})) {
        values.set(flag, true);
    }
    // A scenario that opened with an instrument has no charts to bring back, and gets the usual ones.
    if (const auto flags = chartFlags();
        std::ranges::none_of(flags, [&](const std::string& flag) { return values.flag(flag); })) {
        for (const std::string& flag : flags) {
            values.set(flag, values.spec(flag).fallback);
        }
    }
    hide(); // first, so that the charts get their own width again
    document_.edit(&Scenario::view, values);
}

void InstrumentPanel::followDocument() {
    const Instrument* wanted = analyser_.instrument();
    const bool switched = std::exchange(shown_, wanted) != wanted;
    for (int index = 0; const Tab& tab : tabs_) {
        const bool isWanted = tab.view.instrument == wanted;
        tab.action->setChecked(isWanted);
        tab.form->setVisible(isWanted);
        if (isWanted) {
            const QSignalBlocker quiet(ui_->instrumentTabs);
            ui_->instrumentTabs->setCurrentIndex(index);
        }
        ++index;
    }
    if (wanted == nullptr) {
        hide();
        return;
    }
    if (const auto zoom = zoomOf(document_.scenario().view, wanted->name);
        std::exchange(storedZoom_, zoom) != zoom || switched) {
        zoom ? view().zoomTo(*zoom) : view().resetZoom();
    }
    if (isHidden()) {
        Panel::open();
        window_.resizeDocks({this}, {window_.width() * percentOfWindow / 100}, Qt::Horizontal);
    }
}

void InstrumentPanel::storeZoom() {
    afterZooming_.stop();
    if (shown_ != nullptr) {
        storedZoom_ = view().zoom();
        document_.setView(zoomKey(shown_->name), zoomValue(storedZoom_));
    }
}

void InstrumentPanel::showResult() {
    const std::shared_ptr<const Analysis> analysis = analyser_.analysis();
    const bool running = analyser_.isRunning();
    const bool refused = !analyser_.refusal().isEmpty();
    QString finding;
    if (analysis) {
        chart_ = instrumentChart(*analysis, &document_.scenario().parameters);
        chart_.table = [analysis] { return instrumentTable(*analysis); };
        const WindowWording wording;
        finding = QString::fromStdString(analysis->finding());
        for (const std::string& warning : analysis->warnings()) {
            finding += u' ' + QString::fromStdString(warning);
        }
        finding = (finding + u' ' + translated(analysis->instrument().clickHint)).trimmed();
        view().invalidate();
    } else if (std::exchange(chart_, {}).table) {
        view().refresh();
    }
    ui_->pages->setCurrentIndex(refused ? 1 : 0);
    ui_->refusal->setText(analyser_.refusal());
    ui_->finding->setText(finding);
    ui_->finding->setToolTip(finding.toHtmlEscaped().prepend(u"<p>"));
    ui_->progress->setValue(analysis ? qRound(analysis->progress() * ui_->progress->maximum()) : 0);
    const InstrumentView::Details* more = analysis ? details() : nullptr;
    ui_->details->setVisible(more != nullptr && more->areThere(*analysis));
    if (more != nullptr) {
        ui_->details->setText(more->text);
        ui_->details->setToolTip(more->help);
    }
    ui_->startStop->setText(running ? tr("Stop") : tr("Start"));
    ui_->startStop->setIcon(running ? stopIcon_ : startIcon_);
    ui_->startStop->setEnabled(!refused);
    exportMenu().menuAction()->setEnabled(analysis != nullptr);
    for (QAction* action : exportMenu().actions()) {
        action->setEnabled(analysis != nullptr);
    }
}

void InstrumentPanel::play(Point point) {
    if (!analyser_.analysis() || shown_->clickHint.empty()) {
        return;
    }
    if (!analyser_.click(point)) {
        announce(this, tr("No motion of this scenario starts at that point."));
    } else if (!shown_->adding || document_.scenario().analysis.flag(shown_->adding->alsoPlays)) {
        player_.setPlaying(true);
    }
}

} // namespace bouncelab
