#pragma once

#include "ui/export/picture_files.h"

class QWidget;

namespace bouncelab {

struct PictureRequest {
    QString path;
    PictureFormat format = PictureFormat::Png;
    PictureSize size;
};

enum class PictureKind { Chart, Scene };

/// Asks for format and size, and then for a file. Nothing if the user cancels.
std::optional<PictureRequest> askForPicture(QWidget* parent, PictureKind kind, const QString& suggestedName);

} // namespace bouncelab
