#pragma once

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace bouncelab::testing {

inline QString presetFile(const char* name) {
    return QStringLiteral(BOUNCELAB_SOURCE_DIR "/resources/presets/%1.bounce").arg(name);
}

struct Outcome {
    int status = -1; ///< −1 after a crash or a hang.
    QByteArray output;
    QString errors;

    /// Const, so that indexing it gives a value and not a reference into a temporary.
    [[nodiscard]] const QJsonObject summary() const { return QJsonDocument::fromJson(output).object(); }
};

/// A scratch folder in which the real program runs, with no display and in a locale with decimal commas.
class CommandFolder {
public:
    [[nodiscard]] Outcome run(const QStringList& arguments) const {
        QProcess process;
        start(process, arguments);
        return outcomeOf(process);
    }

    /// Runs a line of POSIX shell, in which $0 is the program.
    [[nodiscard]] Outcome shell(const QString& line) const {
        QProcess process;
        start(process, "/bin/sh", {"-c", line, program()});
        return outcomeOf(process);
    }

    void start(QProcess& process, const QStringList& arguments) const {
        start(process, program(), arguments);
    }

    [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }

    void write(const QString& name, const QByteArray& content) const {
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
            throw std::runtime_error("a test file cannot be written");
        }
    }

    [[nodiscard]] QByteArray read(const QString& name) const {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// The rows and cells of a CSV file that has no quoted cells.
    [[nodiscard]] QList<QByteArrayList> cells(const QString& name) const {
        QList<QByteArrayList> rows;
        for (const QByteArray& line : read(name).trimmed().split('\n')) {
            rows << line.split(',');
        }
        return rows;
    }

private:
    static QString program() {
        return qEnvironmentVariable("BOUNCELAB_PROGRAM", BOUNCELAB_SOURCE_DIR "/build/bouncelab");
    }

    static Outcome outcomeOf(QProcess& process) {
        const bool ended = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                QString::fromUtf8(process.readAllStandardError())};
    }

    void start(QProcess& process, const QString& file, const QStringList& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        environment.remove("QT_QPA_PLATFORM");
        environment.insert("LC_NUMERIC", "de_DE.UTF-8");
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start(file, arguments);
    }

    QTemporaryDir folder_;
};

} // namespace bouncelab::testing
