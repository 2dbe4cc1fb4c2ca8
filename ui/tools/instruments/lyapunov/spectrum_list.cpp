#include "ui/tools/instruments/lyapunov/spectrum_list.h"

#include "core/base/numbers.h"
#include "ui/tools/instruments/common/listing.h"
#include "ui/widgets/drawing/ticks.h"

#include <QCoreApplication>
#include <QTableWidget>

#include <cmath>

namespace bouncelab {
namespace {

struct SpectrumList {
    Q_DECLARE_TR_FUNCTIONS(SpectrumList)
};

QString spectrumCell(const Exponent& estimate, const QString& unit) {
    if (std::isnan(estimate.value)) {
        return SpectrumList::tr("unknown");
    }
    // An error below the last digit that is shown would read as "± 0.0000".
    const bool isSharp = estimate.error <= 1e-6 * std::abs(estimate.value);
    return withTrueMinus(
               QString::fromStdString(isSharp ? roundedText(estimate.value, 6) : textWithError(estimate))) +
           unit;
}

QString meaningOf(const Spectrum& spectrum) {
    if (std::isnan(spectrum.sum.value)) {
        return SpectrumList::tr("The last directions shrink too fast to be measured.");
    }
    return spectrum.sum.isClearlyNegative()
               ? SpectrumList::tr(
                     "The sum is below 0, so the motion is drawn to an attractor. The dimension is that of "
                     "the attractor; under a drive, as it is seen once in each cycle.")
               : SpectrumList::tr("The sum cannot be told from 0, as where no energy is lost. Then there is "
                                  "no attractor, and the dimension is the number of coordinates.");
}

} // namespace

void showSpectrum(const LyapunovAnalysis& analysis, QWidget* parent) {
    const Spectrum spectrum = analysis.spectrum();
    QTableWidget* table = newListingTable({SpectrumList::tr("Quantity"), SpectrumList::tr("Value")});
    const auto addRow = [table](const QString& name, const QString& value) {
        const int row = table->rowCount();
        table->insertRow(row);
        table->setItem(row, 0, new QTableWidgetItem(name));
        table->setItem(row, 1, new QTableWidgetItem(value));
    };
    const QString perSecond = QStringLiteral(" /s");
    DataTable data{{"lyapunov", "error"}, {{}, {}}};
    for (const Exponent& exponent : spectrum.exponents) {
        addRow(SpectrumList::tr("Exponent %1").arg(table->rowCount() + 1), spectrumCell(exponent, perSecond));
        data.columns[0].push_back(exponent.value);
        data.columns[1].push_back(exponent.error);
    }
    const bool isZero = std::isfinite(spectrum.sum.value) && !spectrum.sum.isClearlyNegative() &&
                        std::abs(spectrum.sum.value) < 1e-9;
    addRow(SpectrumList::tr("Sum"),
           isZero ? SpectrumList::tr("within 10⁻⁹ /s of 0") : spectrumCell(spectrum.sum, perSecond));
    addRow(SpectrumList::tr("Kaplan–Yorke dimension"), spectrumCell(analysis.dimension(), {}));
    const QString note =
        SpectrumList::tr("Over the first %1 s. Each exponent is the rate at which a small difference grows "
                         "in one direction. %2")
            .arg(QString::fromStdString(roundedText(spectrum.until, 3)), meaningOf(spectrum));
    showListing({QStringLiteral("spectrumList"), SpectrumList::tr("Lyapunov Spectrum"), note, data}, table,
                parent);
}

} // namespace bouncelab
