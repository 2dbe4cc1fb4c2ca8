#pragma once

#include <QDir>
#include <QFile>

#include <csignal>
#include <utility>

#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

// Troubles of a file system, for POSIX. Each lasts as long as its object, and reaches child processes too.
namespace bouncelab::testing {

/// No file can grow past `bytes`. Writes then fail as on a full disk, but with "File too large".
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) {
        if (std::signal(SIGXFSZ, SIG_IGN) != SIG_IGN) {
            std::signal(SIGXFSZ,
                        [](int) {}); // a child inherits only "ignored", and so has to see to it itself
        }
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

/// Nothing can be made in the folder, even by root on Linux.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(QString path) : path_(std::move(path)) {
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::ExeOwner);
        letRootWriteAnywhere(false);
    }
    ~ReadOnlyFolder() {
        letRootWriteAnywhere(true);
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

private:
    static void letRootWriteAnywhere([[maybe_unused]] bool allowed) {
#ifdef __linux__
        __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
        __user_cap_data_struct sets[2]{};
        syscall(SYS_capget, &header, sets);
        sets[0].effective = sets[0].permitted & ~(allowed ? 0U : 1U << CAP_DAC_OVERRIDE);
        sets[0].inheritable = 0;
        syscall(SYS_capset, &header, sets);
        prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); // or a child would get it back
#endif
    }

    QString path_;
};

/// Hidden ones too.
inline QStringList entriesOf(const QString& folder) {
    return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
}

} // namespace bouncelab::testing
