#pragma once

#include "core/import/class_means.h"
#include "core/run/job.h"

#include <QCoreApplication>
#include <QMainWindow>

class QComboBox;
class QPlainTextEdit;

namespace bouncelab {

class ChartView;
class ClassList;
class Document;
struct ChartSpec;

/// The results of a class, in a window of their own. A row that is opened in the main window follows what the
/// user changes there.
class ClassWindow : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(ClassWindow)

public:
    /// The ordinary import of a file into the document. False if it fails or is cancelled.
    using Import = std::function<bool(const QString& path)>;

    /// `skipped` are the names of files that hold no data.
    ClassWindow(std::vector<ClassRow> rows, QStringList skipped, Document& document, Import import,
                QWidget& mainWindow);

private:
    void addTools();
    void layOut();
    void showRows();
    void showRemarksOfLine();
    [[nodiscard]] QString summary() const;
    [[nodiscard]] const ClassMean* chartedMean() const;
    [[nodiscard]] ChartSpec chart() const;
    [[nodiscard]] ClassRow* currentFile();
    void sortBy(int column, Qt::SortOrder order);
    void openCurrent();
    void followDocument();
    void refit();

    std::vector<ClassRow> rows_;
    std::vector<ClassMean> means_;
    QStringList skipped_;
    Document& document_;
    Import import_;
    ClassList* list_;
    QPlainTextEdit* remarks_;
    QComboBox* quantity_;
    ChartView* chart_;
    QAction* open_ = nullptr;
    QAction* exportChart_ = nullptr;
    ClassFile opened_;                            ///< The last one that went to the main window,
    std::shared_ptr<const Measurement> followed_; ///< and its data as they were last seen there.
    Parameters followedOptions_{fitOptions()};
    Job refitter_;
};

} // namespace bouncelab
