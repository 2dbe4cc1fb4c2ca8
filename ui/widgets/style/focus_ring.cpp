#include "ui/widgets/style/focus_ring.h"

#include "ui/widgets/style/theme.h"

#include <QFocusEvent>
#include <QPainter>
#include <QWidget>

namespace bouncelab {
namespace {

class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget& framed) : QWidget(&framed) {
        setObjectName(QStringLiteral("focusRing"));
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        framed.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FocusIn) {
            // Back from a menu or another window, the ring is as it was.
            const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
            if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
                byKeyboard_ = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason ||
                              reason == Qt::ShortcutFocusReason;
            }
            setVisible(byKeyboard_);
            raise();
        } else if (event->type() == QEvent::FocusOut) {
            hide();
        } else if (event->type() == QEvent::Resize) {
            setGeometry(parentWidget()->rect());
        }
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        // Two colours, so that it shows on dark and on white alike.
        QPainter painter(this);
        for (const auto& [colour, width] : {std::pair{theme::sky, 8}, {theme::blue, 4}}) {
            painter.setPen(QPen(colour, width));
            painter.drawRect(rect());
        }
    }

private:
    bool byKeyboard_ = false;
};

} // namespace

void addFocusRing(QWidget& widget) {
    new FocusRing(widget);
}

} // namespace bouncelab
