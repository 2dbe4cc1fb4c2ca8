#include "ui/export/video/video_dialog.h"

#include "ui/export/dialog_parts.h"
#include "ui/export/video/video_recorder.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui_video_dialog.h"

#include <QDir>
#include <QPushButton>
#include <QSettings>

namespace bouncelab {
namespace {

constexpr auto settingsGroup = "video";

class VideoDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(VideoDialog)

public:
    VideoDialog(QWidget* parent, VideoSources sources, QString name)
        : QDialog(parent), sources_(std::move(sources)), name_(std::move(name)) {
        ui_.setupUi(this);
        if (hasFfmpeg_) {
            ui_.format->addItem(tr("MP4 video"), QStringLiteral("mp4"));
            ui_.format->addItem(tr("GIF animation"), QStringLiteral("gif"));
        }
        ui_.format->addItem(tr("Numbered PNG images"), QStringLiteral("png"));
        ui_.format->setEnabled(hasFfmpeg_);
        ui_.content->setEnabled(!sources_.charts.empty());
        listStyles(*ui_.style);
        ui_.progress->hide();
        ui_.buttons->button(QDialogButtonBox::Ok)->setText(tr("Record…"));
        suggestValues();
        for (NumberField* field : findChildren<NumberField*>()) {
            connect(field, &QLineEdit::textEdited, this, [this] { summarise(); });
        }
        connect(ui_.format, &QComboBox::currentIndexChanged, this, [this] { summarise(); });
        connect(ui_.buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(ui_.buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        summarise();
    }

    void run() {
        exec();
        const bool started = std::exchange(recorder_, nullptr) != nullptr;
        if (!failure_.isEmpty()) {
            PlainMessage(parentWidget(), QMessageBox::Warning,
                         tr("Nothing was recorded.\n\n%1").arg(failure_))
                .exec();
        } else if (written_.isEmpty()) {
            announce(parentWidget(),
                     started ? tr("The recording was cancelled; nothing was written.") : QString());
        } else if (!hasFfmpeg_) {
            PlainMessage(
                parentWidget(), QMessageBox::Information,
                tr("ffmpeg is not installed, so the frames were written as numbered PNG images in\n%1")
                    .arg(written_))
                .exec();
        } else if (!remark_.isEmpty()) {
            PlainMessage(parentWidget(), QMessageBox::Information,
                         tr("Recorded %1").arg(written_) + QStringLiteral("\n\n") + remark_)
                .exec();
        } else {
            announce(parentWidget(), tr("Recorded %1").arg(written_));
        }
    }

    /// The dialog stays, to show the progress.
    void accept() override {
        auto plan = typedPlan();
        if (recorder_ || !plan || !plan->objection().isEmpty()) {
            return;
        }
        remember(QLatin1String(settingsGroup), {ui_.format, ui_.content, ui_.style},
                 {ui_.rate, ui_.width, ui_.height});
        const QString path = askWhereToSave(this, windowTitle(), name_, ui_.format->currentText(),
                                            ui_.format->currentData().toString());
        if (path.isEmpty()) {
            return;
        }
        // An extension that the user typed says more than the earlier choice.
        if (const int typed = ui_.format->findData(QFileInfo(path).suffix().toLower()); typed >= 0) {
            plan->format = formatAt(typed);
        }
        VideoSources shown = sources_;
        if (ui_.content->currentIndex() == 0) {
            shown.charts.clear();
        }
        if (attempt(this, tr("Nothing was recorded."),
                    [&] { recorder_ = std::make_unique<VideoRecorder>(*plan, std::move(shown), path); })) {
            watchRecorder(plan->frameCount());
        }
    }

private:
    void suggestValues() {
        constexpr double usualSeconds = 10;
        const VideoPlan usual;
        const double speed = sources_.scenario.view.number(keys::view::speed);
        const double duration = sources_.scenario.duration();
        ui_.start->setNumber(0);
        ui_.length->setNumber(duration > 0 ? std::min(duration, usualSeconds * speed) : usualSeconds * speed);
        ui_.speed->setNumber(speed);
        QSettings settings;
        settings.beginGroup(settingsGroup);
        recall(settings, *ui_.format, 0);
        if (ui_.content->isEnabled()) {
            recall(settings, *ui_.content, 0);
        }
        recall(settings, *ui_.style, static_cast<int>(theme::windowStyle()));
        recall(settings, *ui_.rate, usual.rate);
        recall(settings, *ui_.width, usual.pixels.width());
        recall(settings, *ui_.height, usual.pixels.height());
    }

    [[nodiscard]] VideoFormat formatAt(int index) const {
        return hasFfmpeg_ ? static_cast<VideoFormat>(index) : VideoFormat::Pngs;
    }

    [[nodiscard]] std::optional<VideoPlan> typedPlan() const {
        const auto start = ui_.start->number();
        const auto length = ui_.length->number();
        const auto speed = ui_.speed->number();
        const auto rate = wholeNumber(ui_.rate->number());
        const auto across = wholeNumber(ui_.width->number());
        const auto down = wholeNumber(ui_.height->number());
        if (!start || !length || !speed || !rate || !across || !down) {
            return std::nullopt;
        }
        return VideoPlan{*start,
                         *length,
                         *speed,
                         *rate,
                         {*across, *down},
                         formatAt(ui_.format->currentIndex()),
                         styleIn(*ui_.style)};
    }

    void summarise() {
        const auto plan = typedPlan();
        const QString fault =
            plan ? plan->objection()
                 : tr("Every field needs a number; the rate and the size need whole ones above 0.");
        QStringList facts;
        if (plan && fault.isEmpty()) {
            facts << tr("Frames: %1. The video lasts %2 s.")
                         .arg(plan->frameCount())
                         .arg(displayNumber(static_cast<double>(plan->frameCount()) / plan->rate, 3));
            if (!hasFfmpeg_) {
                facts << tr("MP4 and GIF need the program ffmpeg, which is not installed.");
            }
            if (plan->format == VideoFormat::Pngs) {
                facts << tr("The images go into a new folder, named after the file you choose.");
            }
        }
        showSummary(*ui_.summary, fault, facts.join(u' '));
        ui_.buttons->button(QDialogButtonBox::Ok)->setEnabled(fault.isEmpty());
    }

    void watchRecorder(int frames) {
        ui_.buttons->button(QDialogButtonBox::Cancel)->setFocus();
        ui_.buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
        ui_.fields->setEnabled(false);
        ui_.progress->setMaximum(frames);
        ui_.progress->show();
        ui_.summary->setText(tr("Running ahead…"));
        connect(recorder_.get(), &VideoRecorder::prepared, this, [this](double t) {
            if (ui_.progress->value() <= 0) {
                ui_.summary->setText(tr("Running ahead… t = %1 s").arg(displayNumber(t, 3)));
            }
        });
        connect(recorder_.get(), &VideoRecorder::progressed, this, [this, frames](int done) {
            ui_.progress->setValue(done);
            ui_.summary->setText(done < frames ? tr("Frame %1 of %2").arg(done).arg(frames)
                                               : tr("Finishing the file…"));
        });
        connect(recorder_.get(), &VideoRecorder::finished, this, [this](const QString& path) {
            written_ = QDir::toNativeSeparators(path);
            remark_ = recorder_->remark();
            done(Accepted);
        });
        connect(recorder_.get(), &VideoRecorder::failed, this, [this](const QString& cause) {
            failure_ = cause;
            done(Rejected);
        });
    }

    Ui::VideoDialog ui_{};
    VideoSources sources_;
    QString name_;
    bool hasFfmpeg_ = !ffmpegPath().isEmpty();
    std::unique_ptr<VideoRecorder> recorder_;
    QString written_;
    QString remark_;
    QString failure_;
};

} // namespace

void askAndRecord(QWidget* parent, VideoSources sources, const QString& suggestedName) {
    VideoDialog(parent, std::move(sources), suggestedName).run();
}

} // namespace bouncelab
