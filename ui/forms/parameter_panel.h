#pragma once

#include <QScrollArea>

class QToolButton;
class QVBoxLayout;

namespace bouncelab {

class AboutEditor;
class Document;
class Model;

/// The scenario's title and notes, the form of its system, and the settings of its charts.
class ParameterPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ParameterPanel(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    void replaceForm();
    void showMore(bool more);
    void reveal(QWidget* field);

    Document& document_;
    QVBoxLayout* column_;
    AboutEditor* about_;
    QWidget* systemForm_ = nullptr;
    QWidget* runForm_;
    QToolButton* moreSettings_;
    const Model* model_ = nullptr;
};

} // namespace bouncelab
