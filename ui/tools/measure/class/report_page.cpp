#include "ui/tools/measure/class/report_page.h"

#include "core/base/files.h"
#include "core/run/job.h"
#include "ui/export/companion.h"
#include "ui/tools/measure/fit/fit_report.h"
#include "ui/tools/measure/fit/measure_charts.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/views/charts/figure.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDir>
#include <QPainter>
#include <QPdfWriter>

#include <algorithm>

namespace bouncelab {
namespace {

/// Is filled from the top down. Lengths are in pixels, of which 96 make an inch.
class ReportPage {
    Q_DECLARE_TR_FUNCTIONS(ReportPage)

public:
    explicit ReportPage(const QString& name) {
        buffer_.open(QIODevice::WriteOnly);
        pdf_.setResolution(96);
        pdf_.setPageSize(QPageSize(QPageSize::A4));
        pdf_.setPageMargins({});
        pdf_.setTitle(name.simplified());
        pdf_.setCreator(programAndVersion());
        painter_.begin(&pdf_);
        room_ = QRectF(0, 0, pdf_.width(), pdf_.height()).adjusted(margin, margin, -margin, -margin);
        write(QRectF(room_.left(), room_.bottom() + gap / 2, room_.width(), rowHeight), programAndVersion(),
              theme::font(10), theme::faintText);
        const QFont large = theme::font(name.size() > 50 ? 15 : 22, true);
        addText(QFontMetricsF(large).elidedText(name.simplified(), Qt::ElideMiddle, 2.5 * room_.width()),
                large);
        addRule();
    }

    void addText(const QString& text, const QFont& font) {
        write(take(heightOf(text, font)), text, font);
        take(gap / 2);
    }

    /// The chart takes what room the values and the remarks leave, within reason.
    void addFit(const FitResult& fit, const std::vector<ClassMean>& means, const QStringList& remarks) {
        constexpr Interval chartHeights{340, 520};
        const double tableHeight = rowHeight * static_cast<double>(fit.estimates.size() + 1) + 3 * gap;
        addChart(fit, std::clamp(room_.height() - tableHeight - heightOf(remarks, remarkPixels),
                                 chartHeights.low, chartHeights.high));
        addValues(fit, means);
        addRemarks(remarks, std::ranges::count(fit.remarks, true, &Remark::warning));
    }

    QByteArray finish() {
        painter_.end();
        return buffer_.data();
    }

private:
    static constexpr double margin = 60;
    static constexpr double gap = 12;
    static constexpr double rowHeight = 21;
    static constexpr int remarkPixels = 12;

    static QTextOption wrapping() {
        QTextOption option(Qt::AlignLeft | Qt::AlignVCenter);
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        return option;
    }

    QRectF take(double height) {
        const QRectF taken(room_.topLeft(), QSizeF(room_.width(), height));
        room_.setTop(taken.bottom());
        return taken;
    }

    double heightOf(const QString& text, const QFont& font) {
        painter_.setFont(font);
        return painter_.boundingRect(QRectF(0, 0, room_.width(), 1e6), text, wrapping()).height() + 1;
    }

    double heightOf(const QStringList& remarks, int pixels) {
        double height = 0;
        for (const QString& remark : remarks) {
            height += heightOf(remark, theme::font(pixels)) + pixels / 2.0;
        }
        return height;
    }

    void write(const QRectF& place, const QString& text, const QFont& font, QColor ink = theme::text) {
        painter_.setFont(font);
        painter_.setPen(ink);
        painter_.drawText(place, text, wrapping());
    }

    void addRule() {
        painter_.setPen(QPen(theme::faintText, 0.5));
        painter_.drawLine(room_.topLeft(), room_.topRight());
        take(gap / 3);
    }

    void addChart(const FitResult& fit, double height) {
        ChartSpec spec = fitChart(fit, {});
        spec.title.clear();
        std::erase_if(spec.series, [](const ChartSeries& series) { return series.isCaption; });
        const QRectF place = take(height);
        painter_.save();
        painter_.translate(place.topLeft());
        paintFigure(painter_, place.size(), {.charts = {{spec, naturalView(spec)}}});
        painter_.restore();
        take(gap);
    }

    void addRow(const QStringList& cells, bool bold) {
        constexpr std::array edges{0.0, 0.25, 0.57, 1.0};
        const QRectF row = take(rowHeight);
        const QFont font = theme::font(13, bold);
        for (qsizetype i = 0; i < cells.size(); ++i) {
            const QRectF cell(row.left() + edges.at(i) * row.width(), row.top(),
                              (edges.at(i + 1) - edges.at(i)) * row.width(), rowHeight);
            write(cell, QFontMetricsF(font).elidedText(cells[i], Qt::ElideRight, cell.width() - 4), font);
        }
    }

    void addValues(const FitResult& fit, const std::vector<ClassMean>& means) {
        QList<QStringList> rows;
        bool compared = false;
        for (const Estimate& estimate : fit.estimates) {
            if (!isWorthShowing(estimate, fit)) {
                continue;
            }
            rows << QStringList{QString::fromStdString(estimate.label), valueText(estimate)};
            for (const ClassMean& of : means) {
                if (of.mean && of.mean->key == estimate.key) {
                    rows.back() << tr("%1, of %2 values").arg(valueText(*of.mean)).arg(of.count);
                    compared = true;
                }
            }
        }
        addRow({tr("Quantity"), tr("Value"), compared ? tr("The class's mean") : QString()}, true);
        addRule();
        for (const QStringList& row : rows) {
            addRow(row, false);
        }
        take(gap / 3);
        addRule();
        take(gap / 2);
    }

    /// The first `warnings` of them are marked. The type shrinks before any is left out.
    void addRemarks(QStringList remarks, qsizetype warnings) {
        constexpr int smallestPixels = 7;
        int pixels = remarkPixels;
        while (heightOf(remarks, pixels) > room_.height() && pixels > smallestPixels) {
            --pixels;
        }
        const qsizetype all = remarks.size();
        for (qsizetype shown = all - 1; shown >= 0 && heightOf(remarks, pixels) > room_.height(); --shown) {
            remarks.resize(shown);
            remarks << tr("There is no room for %1 more remarks. The Fit panel shows all.").arg(all - shown);
        }
        for (qsizetype i = 0; i < remarks.size(); ++i) {
            const QRectF place = take(heightOf(remarks[i], theme::font(pixels)));
            if (i < warnings) {
                painter_.fillRect(place.adjusted(-4, -1, 4, 1), QColor(0xFB, 0xEB, 0xC8));
            }
            write(place, remarks[i], theme::font(pixels));
            take(pixels / 2.0);
        }
    }

    QBuffer buffer_;
    QPdfWriter pdf_{&buffer_};
    QPainter painter_;
    QRectF room_;
};

/// The numbers on which the fit rests, but which it did not find.
QString givenNumbers(const FittedData& data) {
    QStringList given;
    for (const Parameters* options : {&data.measurement->options, &data.options}) {
        for (const ParameterSpec& spec : options->table()) {
            const Value& value = options->value(spec.key);
            if (const auto* number = std::get_if<double>(&value);
                number != nullptr && value != spec.fallback && !isAlignment(spec.key)) {
                given << QStringLiteral("%1 = %2").arg(
                    withUnit(translated(spec.label), QString::fromStdString(spec.unit)),
                    displayNumber(*number, 6));
            }
        }
    }
    return given.isEmpty() ? QString() : ReportPage::tr("Given: %1.").arg(given.join(QStringLiteral("; ")));
}

/// As the Fit panel words them, but with no pointers to its fields.
QStringList remarksForPaper(const FitResult& fit) {
    FitResult plain = fit;
    for (Remark& remark : plain.remarks) {
        remark.option = {};
        remark.text = QString::fromStdString(remark.text).simplified().toStdString();
    }
    return reportOf(plain).split(u'\n');
}

QByteArray failureReport(const QString& name, const std::string& cause) {
    ReportPage page(name);
    page.addText(ReportPage::tr("This file was not fitted."), theme::font(15, true));
    page.addText(asSentence(cause).simplified().left(2000), theme::font(13));
    return page.finish();
}

QStringList notesOnClass(const ClassRow& row, const std::vector<ClassMean>& means) {
    QStringList notes;
    if (!row.copyOf.empty()) {
        notes << ReportPage::tr("These are the same data as %1.")
                     .arg(QString::fromStdString(row.copyOf).simplified());
    }
    if (!row.counts) {
        notes << ReportPage::tr("This file does not count in the class's mean.");
    } else if (hasFalseScale(row)) {
        notes << ReportPage::tr("This gravity and height do not count in the class's mean.");
    }
    // Without their names, since each page goes to one pupil.
    for (const ClassMean& of : means) {
        if (!of.far.empty() && std::ranges::count(row.estimates, of.quantity.key, &Estimate::key) > 0) {
            notes << ReportPage::tr("%1: the class's mean includes what lies far from the median of %2.")
                         .arg(translated(of.quantity.label),
                              valueText({.unit = of.mean->unit, .value = of.median}));
        }
    }
    return notes;
}

} // namespace

QByteArray reportFile(const QString& name, const FittedData& data, const std::vector<ClassMean>& means,
                      const QStringList& notes) {
    QStringList remarks = remarksForPaper(data.fit) + notes + QStringList(givenNumbers(data));
    remarks.removeAll({});
    ReportPage page(name);
    page.addFit(data.fit, means, remarks);
    return page.finish();
}

QStringList reportPaths(const std::vector<ClassFile>& files, const QString& folder) {
    QStringList paths;
    for (const std::string& name : reportNames(files)) {
        paths << QDir(folder).filePath(QString::fromStdString(name));
    }
    return paths;
}

void writeReports(const std::vector<ClassRow>& rows, const QStringList& paths) {
    const std::vector<ClassMean> means = classMeans(rows);
    std::string trouble;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        asPartOfTask(i, rows.size(), [&] {
            const ClassRow& row = rows[i];
            const QString name = QString::fromStdString(row.file.name);
            std::optional<FittedData> data;
            std::string cause = row.cause;
            try {
                if (!row.failure) {
                    aside([&] { data = fitAgain(row); });
                }
            } catch (const InputError& error) {
                trouble = cause = error.what();
            }
            const QByteArray page =
                data ? reportFile(name, *data, means, notesOnClass(row, means)) : failureReport(name, cause);
            aside([&] { writeFile(paths.at(static_cast<qsizetype>(i)).toStdString(), page.toStdString()); });
        });
    }
    if (!trouble.empty()) {
        throw InputError(trouble);
    }
}

} // namespace bouncelab
