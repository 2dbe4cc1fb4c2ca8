#include "core/import/class_files.h"

#include "core/base/task.h"
#include "core/base/translation.h"
#include "core/import/data_files.h"

#include <QCollator>
#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <filesystem>
#include <map>

namespace bouncelab {
namespace {

constexpr int mostEntries = 20000; // looked at in all folders, so that a whole disk is refused quickly

/// Hidden files, the locks of office programs, and what systems and phyphox put beside the data.
bool isClutter(const QFileInfo& entry) {
    const QString name = entry.fileName();
    return name.startsWith(u'.') || name.startsWith(u"~$") || name == u"__MACOSX" || name == u"Thumbs.db" ||
           name == u"desktop.ini" ||
           (name == u"meta" && QDir(entry.filePath()).exists(QStringLiteral("device.csv")));
}

/// A class's table, a table of residuals, or a report.
bool isOwnOutput(const QFileInfo& entry) {
    if (entry.suffix() == u"pdf") {
        return dataKindOf(entry.completeBaseName().toStdString()).has_value();
    }
    static const QRegularExpression heading(QStringLiteral(
        R"(\Afile,model,.*counted,warnings,failure|\A(t|bounce|drop_height),measured,fitted,residual,used|)"
        R"(\ATime[^,]*,Measured[^,]*,Fitted[^,]*,Residual[^,]*,Used)"));
    QFile file(entry.filePath());
    return entry.isFile() && file.open(QIODevice::ReadOnly) &&
           QString::fromLatin1(file.readLine(1000)).contains(heading);
}

class ClassLister {
public:
    ClassFiles found;

    void addFile(const QFileInfo& file, const QString& name) {
        const QString identity = file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
        if (seen_.contains(identity) || isOwnOutput(file)) {
            return;
        }
        if (found.files.size() == mostClassFiles) {
            throw InputError(Core::tr("there are more than {} data files, which is the limit for a class",
                                      mostClassFiles));
        }
        seen_ << identity;
        found.files.push_back({file.filePath().toStdString(), name.toStdString()});
    }

    /// False if it cannot be read.
    bool addFolder(const QFileInfo& folder, const QString& prefix) {
        std::error_code error;
        // QDir would leave out a name that is not UTF-8 without a word.
        std::vector<QFileInfo> entries;
        for (const auto& entry : std::filesystem::directory_iterator(folder.filesystemFilePath(), error)) {
            checkpoint();
            if (++entries_ > mostEntries) {
                throw InputError(Core::tr("there are more than {} files to look through; choose a folder "
                                          "that holds only the class's",
                                          mostEntries));
            }
            entries.emplace_back(entry.path());
        }
        std::erase_if(entries, isClutter);
        std::ranges::sort(entries, comesBefore,
                          [](const QFileInfo& entry) { return entry.fileName().toStdString(); });
        for (const QFileInfo& entry : entries) {
            addEntry(entry, prefix + entry.fileName());
        }
        return !error;
    }

private:
    void addEntry(const QFileInfo& entry, const QString& name) {
        if (entry.isDir()) {
            if (entry.isSymLink() || !addFolder(entry, name + u'/')) { // a link may lead in a circle
                found.skipped.push_back(name.toStdString() + '/');
            }
        } else if (dataKindOf(name.toStdString()) && (entry.isFile() || !entry.exists())) {
            addFile(entry, name);
        } else if (!isOwnOutput(entry)) {
            found.skipped.push_back(name.toStdString());
        }
    }

    QSet<QString> seen_;
    int entries_ = 0;
};

void tellApart(std::vector<ClassFile>& files) {
    for (bool grown = true; std::exchange(grown, false);) {
        std::map<std::string, int> uses;
        for (const ClassFile& file : files) {
            ++uses[file.name];
        }
        for (ClassFile& file : files) {
            if (uses[file.name] > 1) {
                const int parts = static_cast<int>(std::ranges::count(file.name, '/')) + 2;
                const QString whole = QFileInfo(QString::fromStdString(file.path)).absoluteFilePath();
                const std::string longer = whole.section(u'/', -parts).toStdString();
                grown = grown || longer.size() > file.name.size();
                file.name = longer;
            }
        }
    }
}

} // namespace

ClassFiles listClass(const std::vector<std::string>& paths) {
    ClassLister lister;
    for (const std::string& path : paths) {
        const QFileInfo given(QString::fromStdString(path));
        if (!given.isDir()) {
            lister.addFile(given, given.fileName().isEmpty() ? given.filePath() : given.fileName());
        } else if (!lister.addFolder(given, paths.size() > 1 ? QDir(given.absoluteFilePath()).dirName() + u'/'
                                                             : QString())) {
            throw InputError(Core::tr("{}: the folder cannot be read", path));
        }
    }
    if (lister.found.files.empty()) {
        throw InputError(paths.size() == 1
                             ? Core::tr("{}: it holds no table, workbook, film or sound", paths.front())
                             : Core::tr("there is no table, workbook, film or sound among these"));
    }
    tellApart(lister.found.files);
    return std::move(lister.found);
}

bool comesBefore(const std::string& a, const std::string& b) {
    thread_local const QCollator collator = [] {
        QCollator made{QLocale(QLocale::English)}; // so that the order is the same for everyone
        made.setNumericMode(true);
        return made;
    }();
    const int order = collator.compare(QString::fromStdString(a), QString::fromStdString(b));
    return order != 0 ? order < 0 : a < b;
}

std::vector<std::string> reportNames(const std::vector<ClassFile>& files) {
    constexpr qsizetype mostBytes = 220; // of 255, some of which a temporary file's suffix takes
    static const QRegularExpression unfit(QStringLiteral(R"([\\:*?"<>|\p{Cc}]|^[.])"));
    std::vector<std::string> names;
    QSet<QString> taken;
    for (const ClassFile& file : files) {
        QString whole = QString::fromStdString(file.name).replace(u'/', QStringLiteral(" - "));
        whole.replace(unfit, QStringLiteral("_"));
        while (whole.toUtf8().size() > mostBytes) {
            whole.chop(whole.back().isLowSurrogate() ? 2 : 1);
        }
        QString name = whole;
        for (int number = 2; taken.contains(name.toCaseFolded()); ++number) {
            name = QStringLiteral("%1 %2").arg(QString::number(number), whole);
        }
        taken << name.toCaseFolded();
        names.push_back(name.toStdString() + ".pdf");
    }
    return names;
}

} // namespace bouncelab
