#pragma once

#include "ui/workbench/workbench.h"

#include <QCoreApplication>
#include <QPointer>
#include <QWidget>

#include <functional>

class QMenu;

namespace bouncelab {

/// Adds to the menu what fits a whole class, and what saves the report of the open measurement.
class ClassActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ClassActions)

public:
    using OnFile = std::function<bool(const QString& path)>;

    /// `isData` tells data from other files, and `import` is the ordinary import of one.
    ClassActions(const Workbench& bench, QMenu& menu, OnFile isData, OnFile import);

    /// Whether there is a folder or a file of data among them.
    [[nodiscard]] bool isClass(const QStringList& paths) const;
    /// Shows the results in a window of their own. False if it fails, which the user is told, or is
    /// cancelled.
    bool fit(const QStringList& paths);

private:
    [[nodiscard]] bool mayBeOfClass(const QString& path) const;
    void saveReport();

    QMainWindow& window_;
    Document& document_;
    OnFile isData_;
    OnFile import_;
    QAction* back_ = nullptr;
    QPointer<QWidget> shown_; ///< The latest class's window.
};

} // namespace bouncelab
