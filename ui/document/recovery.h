#pragma once

#include <QLockFile>
#include <QObject>
#include <QTimer>

class QWidget;

namespace bouncelab {

class Document;

/// Keeps a copy of unsaved work on disk, and offers back what a window that crashed has left.
/// Each window locks its own copy, so a copy with no living owner is one to offer.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, QWidget& window);
    /// Removes the copy: whoever closes the window has been asked about unsaved changes.
    ~Recovery() override;

    /// Asks about abandoned copies, the latest first, until the user takes one.
    void offer();

    static QString folder();

private:
    /// False if it fails, which the user is told.
    bool keepCopy();

    Document& document_;
    QWidget& window_;
    QString stem_; ///< The path of its files, without their extensions.
    QLockFile lock_;
    QTimer delay_;
};

} // namespace bouncelab
