#include "ui/tools/instruments/common/listing.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

namespace bouncelab {

QTableWidget* newListingTable(const QStringList& headings) {
    auto* table = new QTableWidget(0, static_cast<int>(headings.size()));
    table->setHorizontalHeaderLabels(headings);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    return table;
}

void showListing(const Listing& listing, QTableWidget* table, QWidget* parent) {
    table->setAccessibleName(listing.title);
    auto* note = new QLabel(listing.note);
    note->setWordWrap(true);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName(listing.objectName);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(listing.title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(
        buttons->addButton(QCoreApplication::translate("Listing", "C&opy"), QDialogButtonBox::ActionRole),
        &QAbstractButton::clicked, dialog, [parent, data = listing.data] { copyTable(parent, data); });
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(table);
    layout->addWidget(note);
    layout->addWidget(buttons);
    dialog->resize(500, 400);
    dialog->open();
}

} // namespace bouncelab
