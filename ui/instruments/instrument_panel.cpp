#include "ui/instruments/instrument_panel.h"

#include "ui/document/document.h"
#include "ui/export/messages.h"
#include "ui/forms/form_binder.h"
#include "ui/instruments/doubling_list.h"
#include "ui/instruments/instrument_charts.h"
#include "ui/instruments/sweep_form.h"
#include "ui/playback/player.h"
#include "ui/style/theme.h"
#include "ui/window/actions.h"
#include "ui_instrument_panel.h"
#include "ui_lyapunov_form.h"
#include "ui_map_form.h"
#include "ui_poincare_form.h"

#include <QMainWindow>
#include <QMenu>

namespace bouncelab {
namespace {

constexpr int percentOfWindow = 46;

template <class Form>
QWidget* newForm(Form& form) {
    auto* widget = new QWidget;
    form.setupUi(widget);
    return widget;
}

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

/// The bounce table counts too: under a narrow scene it has no room.
bool isChartFlag(const ParameterSpec& spec) {
    return spec.key.starts_with("chart_") || spec.key == "bounce_table";
}

QString hintFor(Instrument instrument) {
    switch (instrument) {
    case Instrument::Poincare:
        return InstrumentPanel::tr("Click to add an orbit.");
    case Instrument::Map:
        return InstrumentPanel::tr("Click to drop the balls there.");
    case Instrument::Bifurcation:
        return InstrumentPanel::tr("Click to play a value.");
    case Instrument::Lyapunov:
        break;
    }
    return {};
}

} // namespace

InstrumentPanel::InstrumentPanel(QMainWindow& window, Document& document, Player& player)
    : ChartPanel(
          QStringLiteral("instrumentPanel"), tr("Analysis"), [this] { return chart_; }, &window),
      window_(window), document_(document), player_(player), analyser_(document),
      ui_(std::make_unique<Ui::InstrumentPanel>()), menu_(new QMenu(tr("&Analyse"), &window)),
      startIcon_(theme::icon(QStringLiteral("play"))), stopIcon_(theme::icon(QStringLiteral("pause"))) {
    setWidget(newForm(*ui_));
    ui_->pages->insertWidget(0, &view());
    ui_->instrumentTabs->setExpanding(false);
    ui_->instrumentTabs->setDrawBase(false);

    Ui::PoincareForm poincare;
    Ui::LyapunovForm lyapunov;
    Ui::MapForm map;
    const std::array<QWidget*, instruments.size()> forms{newForm(poincare), newForm(lyapunov), newForm(map),
                                                         new SweepForm(document)};
    for (std::size_t i = 0; i < forms.size(); ++i) {
        addInstrument(instruments[i], forms[i]);
    }
    ui_->instrumentTabs->updateGeometry(); // a hidden tab bar does not tell its layout of new tabs
    connect(poincare.clearOrbits, &QAbstractButton::clicked, this, [this] {
        document_.edit(&Scenario::analysis,
                       document_.scenario().analysis.with("poincare_added", std::vector<double>()));
    });
    connect(&document, &Document::changed, poincare.clearOrbits, [this, button = poincare.clearOrbits] {
        button->setEnabled(!document_.scenario().analysis.numbers("poincare_added").empty());
    });

    afterZooming_.setSingleShot(true);
    afterZooming_.setInterval(150);
    connect(&afterZooming_, &QTimer::timeout, this, &InstrumentPanel::storeZoom);
    connect(&view(), &ChartView::zoomChanged, &afterZooming_, qOverload<>(&QTimer::start));
    connect(&view(), &ChartView::clicked, this, &InstrumentPanel::play);
    connect(ui_->instrumentTabs, &QTabBar::currentChanged, this,
            [this](int index) { open(instruments.at(index).instrument); });
    connect(ui_->startStop, &QAbstractButton::clicked, this,
            [this] { analyser_.isRunning() ? analyser_.stop() : analyser_.start(); });
    connect(ui_->listDoublings, &QAbstractButton::clicked, this,
            [this] { showDoublings(dynamic_cast<const BifurcationAnalysis&>(*analyser_.analysis()), this); });
    connect(this, &Panel::closedByUser, this, &InstrumentPanel::putAway);
    connect(&analyser_, &Analyser::updated, this, &InstrumentPanel::showResult);
    connect(&document, &Document::replaced, this, [this] {
        foldedCharts_.clear();
        shown_.reset();
    });
    connect(&document, &Document::changed, this, &InstrumentPanel::followDocument);
    arrange();
}

InstrumentPanel::~InstrumentPanel() = default;

void InstrumentPanel::addInstrument(const InstrumentInfo& info, QWidget* form) {
    const QString title = QString::fromStdString(info.title());
    const int index = ui_->instrumentTabs->addTab(title);
    ui_->instrumentTabs->setTabToolTip(index, QString::fromStdString(info.purpose()));
    ui_->forms->addWidget(forms_.emplace_back(form));
    new FormBinder(*form, document_, &Scenario::analysis);
    for (ParameterField* field : form->findChildren<ParameterField*>()) {
        field->tighten();
    }
    const QKeySequence keys(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    QAction* action = newAction(
        menu_,
        {info.key, withMnemonic(title, *menu_), nullptr, {keys}, QString::fromStdString(info.purpose())},
        [this, &info] { shown_ == info.instrument ? putAway() : open(info.instrument); });
    action->setCheckable(true);
    menu_->addAction(action);
    menu_->setToolTipsVisible(true);
}

void InstrumentPanel::arrange() {
    setUsefulHeight(480);
    setFloating(false);
    window_.addDockWidget(Qt::RightDockWidgetArea, this);
    hide();
    followDocument();
}

void InstrumentPanel::open(Instrument instrument) {
    storeZoom();
    Parameters values = document_.scenario().view.with("instrument", infoOf(instrument).key);
    if (!shown_ && !isFloating() && window_.dockWidgetArea(this) == Qt::RightDockWidgetArea) {
        for (const ParameterSpec& spec : values.table()) {
            if (isChartFlag(spec) && values.flag(spec.key)) {
                foldedCharts_.push_back(spec.key);
                values.set(spec.key, false);
            }
        }
    }
    document_.edit(&Scenario::view, values);
}

void InstrumentPanel::putAway() {
    if (!shown_) {
        return;
    }
    storeZoom();
    Parameters values = document_.scenario().view.with("instrument", "none");
    for (const std::string& flag : std::exchange(foldedCharts_, {})) {
        values.set(flag, true);
    }
    // A scenario that opened with an instrument has no charts to bring back, and gets the usual ones.
    const ParameterTable& table = values.table();
    if (std::ranges::none_of(table, [&](auto& spec) { return isChartFlag(spec) && values.flag(spec.key); })) {
        for (const ParameterSpec& spec : table) {
            if (isChartFlag(spec)) {
                values.set(spec.key, spec.fallback);
            }
        }
    }
    hide(); // first, so that the charts get their own width again
    document_.edit(&Scenario::view, values);
}

void InstrumentPanel::followDocument() {
    const auto wanted = analyser_.instrument();
    const bool switched = std::exchange(shown_, wanted) != wanted;
    for (std::size_t i = 0; i < instruments.size(); ++i) {
        menu_->actions()[static_cast<int>(i)]->setChecked(wanted == instruments[i].instrument);
        forms_[i]->setVisible(wanted == instruments[i].instrument);
    }
    if (!wanted) {
        hide();
        return;
    }
    const QSignalBlocker quiet(ui_->instrumentTabs);
    ui_->instrumentTabs->setCurrentIndex(static_cast<int>(*wanted));
    if (const auto zoom = zoomOf(document_.scenario().view, *wanted);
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
    if (shown_) {
        const std::optional<Box>& zoom = storedZoom_ = view().zoom();
        document_.setView(zoomKey(*shown_),
                          zoom ? std::vector{zoom->x.low, zoom->x.high, zoom->y.low, zoom->y.high}
                               : std::vector<double>());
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
        chart_.madeWith = {analysis, &analysis->scenario().parameters};
        finding = QString::fromStdString(analysis->finding());
        for (const std::string& warning : analysis->warnings()) {
            finding += u' ' + QString::fromStdString(warning);
        }
        finding = (finding + u' ' + hintFor(analysis->instrument())).trimmed();
        view().invalidate();
    } else if (std::exchange(chart_, {}).table) {
        view().refresh();
    }
    ui_->pages->setCurrentIndex(refused ? 1 : 0);
    ui_->refusal->setText(analyser_.refusal());
    ui_->finding->setText(finding);
    ui_->finding->setToolTip(finding.toHtmlEscaped().prepend(u"<p>"));
    ui_->progress->setValue(analysis ? qRound(analysis->progress() * ui_->progress->maximum()) : 0);
    const auto* sweep = dynamic_cast<const BifurcationAnalysis*>(analysis.get());
    ui_->listDoublings->setVisible(sweep != nullptr && !sweep->doublings().empty());
    ui_->startStop->setText(running ? tr("Stop") : tr("Start"));
    ui_->startStop->setIcon(running ? stopIcon_ : startIcon_);
    ui_->startStop->setEnabled(!refused);
    exportMenu().menuAction()->setEnabled(analysis != nullptr);
    for (QAction* action : exportMenu().actions()) {
        action->setEnabled(analysis != nullptr);
    }
}

void InstrumentPanel::play(Point point) {
    if (shown_ == Instrument::Lyapunov || !analyser_.analysis()) {
        return;
    }
    if (!analyser_.click(point)) {
        announce(this, tr("No motion of this scenario starts at that point."));
    } else if (shown_ != Instrument::Poincare || document_.scenario().analysis.flag("poincare_play")) {
        player_.setPlaying(true);
    }
}

} // namespace bouncelab
