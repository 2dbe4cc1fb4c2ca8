#pragma once

#include "core/import/class_means.h"

#include <QCoreApplication>
#include <QTableWidget>

namespace bouncelab {

/// Shows a class: its means in the first line, and then its rows, each with a tick if it counts.
class ClassList : public QTableWidget {
    Q_DECLARE_TR_FUNCTIONS(ClassList)

public:
    ClassList();

    void display(const std::vector<ClassRow>& rows, const std::vector<ClassMean>& means);

private:
    QTableWidgetItem& put(int line, int column, const QString& text);
    void displayRow(int line, const ClassRow& row, const std::vector<ClassMean>& means);
};

/// Sorts by what that column of the list shows. Rows without a value stay at the end.
void sortRows(std::vector<ClassRow>& rows, const std::vector<ClassMean>& means, int column,
              Qt::SortOrder order);

/// All that there is to say about a row, the gravest first, as remarksText() gives it.
QString remarksOnRow(const ClassRow& row);

} // namespace bouncelab
