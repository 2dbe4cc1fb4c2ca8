#pragma once

// What the columns of a table that was kept by hand hold.

#include "core/measure/columns.h"

#include <functional>

namespace bouncelab {

// By the header.
bool isHeight(const TableColumn& column);
bool isDrop(const TableColumn& column);
bool isPeak(const TableColumn& column);
bool isRebound(const TableColumn& column);
bool isDuration(const TableColumn& column);
bool isClock(const TableColumn& column);
bool isTime(const TableColumn& column);
bool countsBounces(const TableColumn& column);
bool namesAMean(const TableColumn& column);
/// "Trial 2", or no header at all.
bool isTrial(const TableColumn& column);

using ColumnTest = std::function<bool(const TableColumn&)>;
/// Of those that hold numbers, and no statistic such as an error or a ratio.
Indices columnsThat(const Table& table, const ColumnTest& suits);

/// The largest round step, of at most a twentieth of the largest value, that all values are multiples of.
double stepOf(const std::vector<double>& values);

/// `columns` less any that holds the mean of the others. `sizes` gives the unit of a column.
Indices withoutMeans(const Table& table, Indices columns, const std::function<double(std::size_t)>& sizes,
                     std::vector<Remark>& remarks);
/// Throws OpenQuestion about `option` unless the columns are repeats of one measurement, by name and by
/// value.
void requireRepeats(const Table& table, const Indices& columns, KeyName option);
/// Throws InputError if a column such as "Ball" or "Surface" shows that the rows are of several experiments,
/// and warns if other words hint at it.
void requireOneExperiment(const Table& table, std::vector<Remark>& remarks);

} // namespace bouncelab
