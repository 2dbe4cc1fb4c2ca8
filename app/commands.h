#pragma once

#include <QStringList>

namespace bouncelab {

// Each takes the arguments after its verb and returns the exit status.
// Bad input throws InputError; any other failure throws std::exception.
int runCommand(const QStringList& arguments);
int analyzeCommand(const QStringList& arguments);
int fitCommand(const QStringList& arguments);
int trackCommand(const QStringList& arguments);
int windowCommand(int& argc, char** argv);

} // namespace bouncelab
