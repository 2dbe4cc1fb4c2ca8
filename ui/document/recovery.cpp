#include "ui/document/recovery.h"

#include "core/base/files.h"
#include "core/base/task.h"
#include "core/format/scenario_file.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/widgets/messages.h"

#include <QDateTime>
#include <QDir>
#include <QElapsedTimer>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace bouncelab {
namespace {

constexpr int delayMilliseconds = 1000;
constexpr QStringView copySuffix = u".bounce";
constexpr QStringView originSuffix = u".origin"; // a line with the path of the work's own file
constexpr QStringView lockSuffix = u".lock";

void removeCopy(const QString& stem) {
    QFile::remove(stem + copySuffix.toString());
    QFile::remove(stem + originSuffix.toString());
}

QString originOf(const QString& stem) {
    QFile file(stem + originSuffix.toString());
    const QString line = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    return line.endsWith(u'\n') ? line.chopped(1) : line;
}

int askToRestore(QWidget* window, const QString& name, const QDateTime& when) {
    PlainMessage box(
        window, QMessageBox::Question,
        Recovery::tr("Bounce Lab did not close properly. Restore your unsaved work on “%1”, from %2?")
            .arg(name, QLocale().toString(when, QLocale::ShortFormat)),
        QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Yes)->setText(Recovery::tr("&Restore"));
    box.button(QMessageBox::Discard)->setText(Recovery::tr("&Discard"));
    box.button(QMessageBox::Cancel)->setText(Recovery::tr("Ask &Next Time"));
    box.setDefaultButton(QMessageBox::Yes);
    return box.exec();
}

} // namespace

Recovery::Recovery(Document& document, QWidget& window)
    : document_(document), window_(window),
      stem_(folder() + u'/' + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(stem_ + lockSuffix.toString()) {
    delay_.setSingleShot(true);
    delay_.setInterval(delayMilliseconds);
    connect(&delay_, &QTimer::timeout, this, [this] {
        // A large drawing takes a while to write, which must not make editing it stutter.
        constexpr int patience = 20;
        QElapsedTimer writing;
        writing.start();
        keepCopy();
        delay_.setInterval(std::clamp(patience * static_cast<int>(writing.elapsed()), delayMilliseconds,
                                      10 * delayMilliseconds));
    });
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

bool Recovery::keepCopy() {
    if (!document_.isModified()) {
        if (lock_.isLocked()) {
            removeCopy(stem_);
            lock_.unlock();
        }
        return true;
    }
    try {
        QDir().mkpath(folder());
        // Before the lock, whose failure would not tell the cause.
        writeFile((stem_ + originSuffix.toString()).toStdString(), document_.path().toStdString() + '\n');
        if (!lock_.isLocked() && !lock_.tryLock()) {
            throw std::runtime_error(tr("%1 cannot be written").arg(folder()).toStdString());
        }
        saveScenario(document_.asItStands(), (stem_ + copySuffix.toString()).toStdString());
        return true;
    } catch (const std::runtime_error& error) {
        announce(&window_,
                 tr("Unsaved work would be lost in a crash: %1").arg(QString::fromUtf8(error.what())));
        return false;
    }
}

void Recovery::offer() {
    for (const QFileInfo& copy :
         QDir(folder()).entryInfoList({u'*' + copySuffix.toString()}, QDir::Files, QDir::Time)) {
        const QString stem = copy.filePath().chopped(copySuffix.size());
        QLockFile owner(stem + lockSuffix.toString());
        owner.setStaleLockTime(0); // stale only if its process is gone, however old it is
        if (!owner.tryLock()) {
            continue;
        }
        std::optional<Scenario> scenario;
        const auto load = [&] {
            try {
                scenario = loadAside(window_, copy.filePath());
            } catch (const Cancelled&) {
                scenario.reset(); // it is offered again next time
            }
        };
        if (!attempt(&window_, tr("Unsaved work from an earlier run cannot be restored."), load)) {
            QFile::rename(copy.filePath(), copy.filePath() + QStringLiteral(".unreadable"));
        }
        if (!scenario) {
            continue;
        }
        const QString origin = originOf(stem);
        const int answer = askToRestore(&window_, Document::nameOf(*scenario, origin), copy.lastModified());
        if (answer == QMessageBox::Cancel) {
            return;
        }
        if (answer == QMessageBox::Yes) {
            document_.replace(*scenario, origin);
            document_.undoStack().resetClean();
            if (keepCopy()) { // on a full disk, the old copy stays the only one
                removeCopy(stem);
            }
            return;
        }
        removeCopy(stem);
    }
}

} // namespace bouncelab
