#pragma once

#include "ui/export/table_export.h"

class QTableWidget;
class QWidget;

namespace bouncelab {

/// An instrument's results as a table, with a note on how to read it.
struct Listing {
    QString objectName;
    QString title;
    QString note;
    DataTable data; ///< What the Copy button copies.
};

/// An empty table that can only be read.
QTableWidget* newListingTable(const QStringList& headings);
/// Opens a dialog that takes over `table`.
void showListing(const Listing& listing, QTableWidget* table, QWidget* parent);

} // namespace bouncelab
