#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace bouncelab {

/// As exportFile(), for a file of each of the `charts`, named after `path` and the chart. It asks before it
/// replaces any.
void exportEachChart(QWidget* parent, const QString& path, const QStringList& charts,
                     const std::function<QByteArray(int index)>& content);

} // namespace bouncelab
