#include "ui/document/recovery.h"

#include "core/io/files.h"
#include "core/io/scenario_file.h"
#include "ui/document/document.h"
#include "ui/export/file_dialogs.h"

#include <QApplication>
#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace bouncelab {
namespace {

constexpr int delayMilliseconds = 1000;
constexpr QStringView copySuffix = u".bounce";
constexpr QStringView originSuffix = u".origin"; // holds the path of the file that the work belongs to
constexpr QStringView lockSuffix = u".lock";

void removeCopy(const QString& stem) {
    QFile::remove(stem + copySuffix.toString());
    QFile::remove(stem + originSuffix.toString());
}

} // namespace

Recovery::Recovery(Document& document)
    : document_(document), stem_(folder() + u'/' + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(stem_ + lockSuffix.toString()) {
    delay_.setSingleShot(true);
    delay_.setInterval(delayMilliseconds);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    const auto schedule = [this] {
        if (!document_.isModified()) {
            keepCopy();
        } else if (!delay_.isActive()) {
            delay_.start();
        }
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&document, &Document::fileStateChanged, this, schedule);
}

Recovery::~Recovery() {
    removeCopy(stem_);
}

QString Recovery::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
           QStringLiteral("/recovery");
}

void Recovery::keepCopy() {
    if (!document_.isModified()) {
        if (lock_.isLocked()) {
            removeCopy(stem_);
            lock_.unlock();
        }
        return;
    }
    try {
        if (!lock_.isLocked() && !(QDir().mkpath(folder()) && lock_.tryLock())) {
            throw std::runtime_error(tr("%1 cannot be written").arg(folder()).toStdString());
        }
        writeFile((stem_ + originSuffix.toString()).toStdString(), document_.path().toStdString());
        saveScenario(document_.scenario(), (stem_ + copySuffix.toString()).toStdString());
    } catch (const std::runtime_error& error) {
        announce(QApplication::activeWindow(),
                 tr("Unsaved work would be lost in a crash: %1").arg(QString::fromUtf8(error.what())));
    }
}

void Recovery::offer(QWidget* window) {
    for (const QFileInfo& copy :
         QDir(folder()).entryInfoList({u'*' + copySuffix.toString()}, QDir::Files, QDir::Time)) {
        const QString stem = copy.filePath().chopped(copySuffix.size());
        QLockFile owner(stem + lockSuffix.toString());
        owner.setStaleLockTime(0); // stale only if its process is gone, however old it is
        if (!owner.tryLock()) {
            continue;
        }
        std::optional<Scenario> scenario;
        if (!attempt(window, tr("Unsaved work from an earlier run cannot be restored."),
                     [&] { scenario = loadScenario(copy.filePath().toStdString()); })) {
            QFile::rename(copy.filePath(), copy.filePath() + QStringLiteral(".unreadable"));
            continue;
        }
        QFile originFile(stem + originSuffix.toString());
        const QString origin =
            originFile.open(QIODevice::ReadOnly) ? QString::fromUtf8(originFile.readAll()) : QString();
        originFile.close();

        QMessageBox box(QMessageBox::Question, QApplication::applicationDisplayName(),
                        tr("Bounce Lab did not close properly. Restore your unsaved work on “%1”, from %2?")
                            .arg(Document::nameOf(*scenario, origin),
                                 QLocale().toString(copy.lastModified(), QLocale::ShortFormat)),
                        QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, window);
        box.setTextFormat(Qt::PlainText);
        box.button(QMessageBox::Yes)->setText(tr("&Restore"));
        box.button(QMessageBox::Discard)->setText(tr("&Discard"));
        box.button(QMessageBox::Cancel)->setText(tr("Ask &Next Time"));
        box.setDefaultButton(QMessageBox::Yes);
        const int answer = box.exec();
        if (answer == QMessageBox::Cancel) {
            return;
        }
        if (answer == QMessageBox::Yes) {
            document_.replace(*scenario, origin);
            document_.undoStack().resetClean();
            keepCopy(); // before the old copy goes, so that there is always one
            removeCopy(stem);
            return;
        }
        removeCopy(stem);
    }
}

} // namespace bouncelab
