#pragma once

#include "core/io/scenario.h"

#include <QMenu>

namespace bouncelab {

class Document;
class Gallery;
struct Preset;

/// Presets, opening, saving and recent files, with the prompts that keep work from being lost.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Document& document, QWidget* window);

    /// Tells the user if it fails, and then leaves the open scenario as it was.
    bool open(const QString& path);
    /// Offers to save unsaved changes. False if the user cancels or the save fails.
    bool mayDiscard();

    [[nodiscard]] QAction* galleryAction() const { return showGallery_; }
    [[nodiscard]] QList<QAction*> toolActions() const { return {open_, save_}; }

private:
    void listPresets();
    void showGallery();
    void openPreset(const Preset& preset);
    void listRecent();
    void remember(const QString& path);
    void commitTyping();
    bool save(bool askForName);

    Document& document_;
    QWidget* window_;
    QMenu* presets_;
    QMenu* recent_;
    Gallery* gallery_ = nullptr; ///< Made on first need.
    QAction* showGallery_;
    QAction* open_;
    QAction* save_;
};

} // namespace bouncelab
