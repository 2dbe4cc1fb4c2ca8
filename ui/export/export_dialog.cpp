#include "ui/export/export_dialog.h"

#include "ui/export/file_dialogs.h"
#include "ui_export_dialog.h"

#include <QPushButton>
#include <QSettings>
#include <QStyle>

#include <cmath>

namespace bouncelab {
namespace {

class ExportDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ExportDialog)

public:
    ExportDialog(QWidget* parent, PictureKind kind) : QDialog(parent) {
        ui_.setupUi(this);
        const bool chart = kind == PictureKind::Chart;
        ui_.format->addItem(tr("PNG image"), QStringLiteral("png"));
        if (chart) {
            ui_.format->addItem(tr("SVG drawing"), QStringLiteral("svg"));
            ui_.format->addItem(tr("PDF document"), QStringLiteral("pdf"));
        }
        settings_.beginGroup(chart ? "chartExport" : "sceneExport");
        const PictureSize usual = chart ? PictureSize{} : PictureSize{{1920, 1440}, 192};
        ui_.format->setCurrentIndex(std::max(0, ui_.format->findData(settings_.value("format"))));
        ui_.width->setNumber(settings_.value("width", usual.pixels.width()).toDouble());
        ui_.height->setNumber(settings_.value("height", usual.pixels.height()).toDouble());
        ui_.dpi->setNumber(settings_.value("dpi", usual.dpi).toDouble());
        ui_.buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));
        for (NumberField* field : {ui_.width, ui_.height, ui_.dpi}) {
            connect(field, &QLineEdit::textEdited, this, [this] { summarise(); });
        }
        connect(ui_.buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(ui_.buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        summarise();
    }

    std::optional<PictureRequest> ask(const QString& suggestedName) {
        if (exec() != QDialog::Accepted) {
            return std::nullopt;
        }
        const QString suffix = ui_.format->currentData().toString();
        const PictureSize size = *typedSize();
        settings_.setValue("format", suffix);
        settings_.setValue("width", size.pixels.width());
        settings_.setValue("height", size.pixels.height());
        settings_.setValue("dpi", size.dpi);
        const QString path =
            askWhereToSave(parentWidget(), windowTitle(), suggestedName, ui_.format->currentText(), suffix);
        if (path.isEmpty()) {
            return std::nullopt;
        }
        // An extension that the user typed says more than the earlier choice.
        return PictureRequest{path, pictureFormatOf(path).value_or(*pictureFormatOf(u'.' + suffix)), size};
    }

private:
    [[nodiscard]] std::optional<PictureSize> typedSize() const {
        const auto whole = [](std::optional<double> n) {
            return n && *n >= 1 && *n < 1e9 && std::floor(*n) == *n;
        };
        const auto across = ui_.width->number();
        const auto down = ui_.height->number();
        if (!whole(across) || !whole(down) || !ui_.dpi->number()) {
            return std::nullopt;
        }
        return PictureSize{{qRound(*across), qRound(*down)}, *ui_.dpi->number()};
    }

    void summarise() {
        const auto size = typedSize();
        const QString fault =
            size ? size->objection() : tr("Give whole numbers of pixels, and a number for the resolution.");
        if (fault.isEmpty()) {
            const QSize millimetres = (QSizeF(size->pixels) * 25.4 / size->dpi).toSize();
            ui_.summary->setText(
                tr("On paper: %1 × %2 mm.").arg(millimetres.width()).arg(millimetres.height()));
        } else {
            ui_.summary->setText(fault);
        }
        ui_.summary->setProperty("role", fault.isEmpty() ? "faint" : "problem");
        style()->polish(ui_.summary);
        ui_.buttons->button(QDialogButtonBox::Ok)->setEnabled(fault.isEmpty());
    }

    Ui::ExportDialog ui_{};
    QSettings settings_;
};

} // namespace

std::optional<PictureRequest> askForPicture(QWidget* parent, PictureKind kind, const QString& suggestedName) {
    return ExportDialog(parent, kind).ask(suggestedName);
}

} // namespace bouncelab
