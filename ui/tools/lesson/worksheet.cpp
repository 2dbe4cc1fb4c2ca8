#include "ui/tools/lesson/worksheet.h"

#include "core/scenario/lesson.h"
#include "ui/export/companion.h"
#include "ui/export/figure_page.h"
#include "ui/widgets/drawing/marked_text.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>

namespace bouncelab {
namespace {

/// Sets blocks from the top down, in pixels of 96 to the inch, and begins a page where one would not fit.
class Worksheet {
    Q_DECLARE_TR_FUNCTIONS(Worksheet)

public:
    explicit Worksheet(QPagedPaintDevice& pages)
        : pages_(pages), painter_(&pages),
          size_(QSizeF(pages.width(), pages.height()) * 96 / pages.logicalDpiX()) {
        if (!painter_.isActive()) {
            throw std::runtime_error(tr("The printer or its file cannot be opened.").toStdString());
        }
        painter_.scale(pages.logicalDpiX() / 96.0, pages.logicalDpiX() / 96.0);
        painter_.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    }

    void addHead(const Scenario& scenario, const QImage& picture) {
        const QString title = QString::fromStdString(scenario.title()).simplified().left(300);
        addWords(title.isEmpty() ? translated(scenario.model->info.title) : title, theme::font(24, true));
        addBlank(tr("Name"), tr("Date"), 0.6);
        painter_.drawLine(
            QLineF(0.6 * size_.width() + 16 + painter_.fontMetrics().horizontalAdvance(tr("Date")), top_ + 2,
                   size_.width(), top_ + 2));
        addBlank({}, {}, 0);
        const QSizeF shown =
            QSizeF(picture.size()).scaled(size_.width(), 0.28 * size_.height(), Qt::KeepAspectRatio);
        const QRectF place({(size_.width() - shown.width()) / 2, top_ - lineSpacing / 2}, shown);
        painter_.drawImage(place, picture);
        painter_.drawRect(place);
        top_ = place.bottom() + 12;
        addWords(parameterCaption(scenario, scenario.parameters), theme::font(12));
        QStringList controls;
        for (const std::string& key : controlsOf(scenario)) {
            controls << translated(scenario.parameters.spec(key).label);
        }
        if (!controls.isEmpty()) {
            addWords(tr("You can change: %1.").arg(controls.join(u", ")), theme::font(12));
        }
    }

    void addQuestion(std::size_t number, const Question& question) {
        top_ += 24;
        makeRoom(5 * lineSpacing);
        addWords(QStringLiteral("%1. %2").arg(QString::number(number), QString::fromStdString(question.text)),
                 theme::font(15, true));
        addWords(QString::fromStdString(question.hint), theme::font(13));
        for (int line = 0; line < 3; ++line) {
            addBlank({}, {}, 1);
        }
        if (question.answer) {
            addBlank(tr("Answer"), QString::fromStdString(question.unit).simplified().left(40), 0.4);
        }
    }

private:
    static constexpr double lineSpacing = 30;

    void makeRoom(double height) {
        if (top_ > 0 && top_ + height > size_.height()) {
            pages_.newPage();
            top_ = 0;
        }
    }

    void addWords(const QString& words, const QFont& font) {
        TextBlock block;
        block.set(words.simplified(), false, font, size_.width(), Qt::AlignLeft);
        makeRoom(block.height());
        block.paint(painter_, {0, top_}, Qt::black);
        top_ += block.height() + 4;
    }

    /// A line to write on, up to a share of the width, between two words.
    void addBlank(const QString& before, const QString& after, double share) {
        makeRoom(lineSpacing);
        top_ += lineSpacing;
        painter_.setFont(theme::font(13));
        painter_.setPen(Qt::black);
        painter_.drawText(QPointF(0, top_), before);
        painter_.drawText(QPointF(share * size_.width() + 8, top_), after);
        painter_.setPen(QPen(Qt::gray, 0.7));
        const double left = before.isEmpty() ? 0 : painter_.fontMetrics().horizontalAdvance(before) + 8;
        painter_.drawLine(QLineF(left, top_ + 2, share * size_.width(), top_ + 2));
    }

    QPagedPaintDevice& pages_;
    QPainter painter_;
    QSizeF size_;
    double top_ = 0;
};

} // namespace

void paintWorksheet(QPagedPaintDevice& pages, const Scenario& scenario, const QImage& picture) {
    Scenario forPupils = scenario;
    forPupils.lesson.set(keys::lesson::pupilsView, true);
    pages.setPageMargins({18, 18, 18, 18}, QPageLayout::Millimeter);
    Worksheet sheet(pages);
    sheet.addHead(forPupils, picture);
    for (std::size_t number = 1; const Question& question : questionsOf(scenario)) {
        sheet.addQuestion(number++, question);
    }
}

QByteArray worksheetFile(const Scenario& scenario, const QImage& picture) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setPageSize(QPageSize(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter
                                                                                         : QPageSize::A4));
    pdf.setTitle(QString::fromStdString(scenario.title()).simplified().left(300));
    pdf.setCreator(programAndVersion());
    paintWorksheet(pdf, scenario, picture);
    return buffer.data();
}

} // namespace bouncelab
