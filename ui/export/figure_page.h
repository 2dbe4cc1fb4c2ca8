#pragma once

#include "ui/export/picture_files.h"

// From a record among a scenario's figures to the figure itself. The window and the command line share it.

namespace bouncelab {

/// What the record leaves open is as in `usual`. A width alone keeps that shape.
PictureSize sizeIn(const Parameters& figure, PictureSize usual = {});
/// The record with this size and style.
Parameters withPage(Parameters figure, PictureSize size, theme::Style style);

/// The system, and the values that bear on its motion, less the `varied` ones and any mystery.
QString parameterCaption(const Scenario& scenario, const Parameters& parameters,
                         const std::vector<std::string>& varied = {});

/// Each chart as its own record says, with the style, typeface and caption of the record named `page`.
/// Throws InputError if a record asks for what cannot be.
Figure figureFrom(std::vector<FigureChart> charts, const Scenario& scenario, std::string_view page,
                  PictureSize size);

/// The file of one chart, as the scenario's figures say. `usual` is its size if they give none.
QByteArray chartFile(const ChartSpec& spec, const Box& view, PictureFormat format, const Scenario& scenario,
                     PictureSize usual = {});

} // namespace bouncelab
