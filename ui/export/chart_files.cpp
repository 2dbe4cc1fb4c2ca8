#include "ui/export/chart_files.h"

#include "core/base/files.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"

#include <QDir>

#include <algorithm>
#include <deque>

namespace bouncelab {

void exportEachChart(QWidget* parent, const QString& path, const QStringList& charts,
                     const std::function<QByteArray(int index)>& content) {
    const QFileInfo chosen(path);
    QStringList names;
    QStringList existing;
    for (const QString& chart : charts) {
        QString stem = chosen.completeBaseName() + u'-' + fitForFile(chart);
        if (names.contains(stem + u'.' + chosen.suffix())) {
            stem += QStringLiteral("-%1").arg(names.size() + 1);
        }
        names << stem + u'.' + chosen.suffix();
        if (chosen.dir().exists(names.back())) {
            existing << names.back();
        }
    }
    PlainMessage question(
        parent, QMessageBox::Warning,
        QApplication::translate("Export", "Replace these files?\n\n%1").arg(existing.join(u'\n')),
        QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    if (!existing.isEmpty() && question.exec() != QMessageBox::Yes) {
        return;
    }
    const auto write = [&] {
        const SlowWork work(parent, QApplication::translate("Export", "Exporting…"));
        std::deque<AtomicFile> files; // none replaces an older one until all are made
        for (int i = 0; i < names.size(); ++i) {
            AtomicFile& file = files.emplace_back(chosen.dir().filePath(names[i]).toStdString());
            const QByteArray bytes = content(i);
            aside([&] { file.write(bytes.toStdString()); });
        }
        aside([&] { std::ranges::for_each(files, &AtomicFile::commit); });
    };
    if (attempt(parent, QApplication::translate("Export", "The charts were not exported."), write)) {
        announce(parent,
                 QApplication::translate("Export", "Exported %1").arg(names.join(QStringLiteral(", "))));
    }
}

} // namespace bouncelab
