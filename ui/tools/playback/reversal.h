#pragma once

#include <QCoreApplication>

class QAction;

namespace bouncelab {

class Document;
class Player;

/// The commands that reverse time's arrow. Each shows only where it applies.
struct ReversalActions {
    Q_DECLARE_TR_FUNCTIONS(ReversalActions)

public:
    ReversalActions(QObject* owner, Document& document, const Player& player);

    QAction* reverse;
    QAction* remove;
};

} // namespace bouncelab
