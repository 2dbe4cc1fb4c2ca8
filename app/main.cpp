#include "app/commands.h"
#include "app/standard_streams.h"
#include "core/base/errors.h"
#include "core/base/interrupts.h"

#include <QCoreApplication>
#include <fmt/format.h>

#include <cstdio>

namespace {

constexpr auto usage = R"(Bounce Lab: a laboratory for things that bounce.

  bouncelab [FILE]             opens the window
  bouncelab run FILE           runs a scenario with no display and prints a JSON summary
  bouncelab analyze KIND FILE  the same for an instrument: lyapunov, map, sweep and others
  bouncelab fit DATA           fits a model to a film, a sound, a table, or a folder of them
  bouncelab track VIDEO        follows the ball in a film

Add --help to a command to see its options.
)";

int dispatch(int& argc, char** argv) {
    QStringList arguments;
    for (int i = 1; i < argc; ++i) {
        arguments << QString::fromLocal8Bit(argv[i]);
        if (arguments.back().toLocal8Bit() != argv[i]) { // as a path, it would name another file
            throw bouncelab::InputError(fmt::format("{} is not valid UTF-8; if it names a file, rename that",
                                                    arguments.back().toStdString()));
        }
    }
    const QString verb = arguments.value(0);
    if (verb == u"run") {
        return bouncelab::runCommand(arguments.mid(1));
    }
    if (verb == u"analyze" || verb == u"analyse") {
        return bouncelab::analyzeCommand(arguments.mid(1));
    }
    if (verb == u"fit") {
        return bouncelab::fitCommand(arguments.mid(1));
    }
    if (verb == u"track") {
        return bouncelab::trackCommand(arguments.mid(1));
    }
    if (verb == u"--help" || verb == u"-h" || verb == u"help") {
        fmt::print("{}", usage);
        return 0;
    }
    if (verb == u"--version") {
        fmt::print("Bounce Lab {}\n", BOUNCELAB_VERSION);
        return 0;
    }
    return bouncelab::windowCommand(argc, argv);
}

int fail(const char* message, int status) {
    std::fprintf(stderr, "bouncelab: %s\n", message);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    bouncelab::prepareStandardStreams();
    bouncelab::catchInterrupts();
    QCoreApplication::setOrganizationName(QStringLiteral("bouncelab"));
    QCoreApplication::setApplicationName(QStringLiteral("bouncelab"));
    QCoreApplication::setApplicationVersion(QStringLiteral(BOUNCELAB_VERSION));
    try {
        const int status = dispatch(argc, argv);
        bouncelab::flushStandardOutput();
        return status;
    } catch (const bouncelab::InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for this run", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
