#include "ui/widgets/banner.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace bouncelab {

Banner::Banner(QWidget* parent) : QFrame(parent), message_(new QLabel), remedy_(new QPushButton) {
    setObjectName(QStringLiteral("banner"));
    message_->setTextFormat(Qt::PlainText);
    message_->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 10, 5);
    row->addWidget(message_, 1);
    row->addWidget(remedy_);
    connect(remedy_, &QPushButton::clicked, this, &Banner::remedyChosen);
    hide();
}

QWidget* Banner::button() const {
    return remedy_;
}

void Banner::say(const QString& message, const QString& remedy) {
    message_->setText(message);
    remedy_->setText(remedy);
    remedy_->setVisible(!remedy.isEmpty());
    setVisible(!message.isEmpty());
}

} // namespace bouncelab
