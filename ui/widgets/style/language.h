#pragma once

#include <QLocale>

class QObject;

namespace bouncelab {

/// Installs Qt's translation and bouncelab_LANG.qm, where they exist, for as long as `owner` lives.
/// Call it before any model or preset is used: their texts are translated once.
void installTranslations(QObject& owner, const QLocale& locale);

} // namespace bouncelab
