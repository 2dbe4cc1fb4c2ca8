#pragma once

#include "core/scenario/scenario.h"

#include <QCoreApplication>

class QWidget;

namespace bouncelab {

class Document;

/// Opens and saves the document, with the prompts that keep work from being lost.
class DocumentFiles {
    Q_DECLARE_TR_FUNCTIONS(DocumentFiles)

public:
    DocumentFiles(Document& document, QWidget& window) : document_(document), window_(window) {}

    /// Tells the user if it fails, and then leaves the open scenario as it was.
    bool open(const QString& path);
    bool save(bool askForName);
    /// Offers to save unsaved changes. False if the user cancels or the save fails.
    bool mayDiscard();
    /// The latest first.
    static QStringList recentFiles();
    /// Applies what is half typed in the field that has the focus.
    static void commitTyping();

private:
    static void remember(const QString& path);

    Document& document_;
    QWidget& window_;
};

/// Reads a scenario as slow work, since it may hold a large table. Throws Cancelled, or as loadScenario()
/// does.
Scenario loadAside(QWidget& window, const QString& path);

} // namespace bouncelab
