#pragma once

#include "ui/widgets/style/theme.h"

namespace bouncelab::theme {

/// The text of a resource, with each colour written as #rrggbb turned into that of `style`.
QString recoloured(const QString& path, Style style);

/// The icon of the application, which is the same in every style.
QIcon logo();

} // namespace bouncelab::theme
