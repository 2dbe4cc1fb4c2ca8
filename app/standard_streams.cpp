#include "app/standard_streams.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace bouncelab {

void prepareStandardStreams() {
#ifndef _WIN32
    // The next file to be opened would take a closed stream's number, and get its messages too.
    for (const int stream : {0, 1, 2}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void flushStandardOutput() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
    }
}

} // namespace bouncelab
