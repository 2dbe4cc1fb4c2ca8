#include "ui/tools/arena/editor_bar.h"

#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/editor_actions.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/style/elision.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSpinBox>
#include <QToolBar>
#include <QToolButton>

namespace bouncelab {

EditorBar::EditorBar(ArenaEditor& editor, const EditorActions& actions)
    : editor_(editor), tools_(new QToolBar(tr("Drawing tools"))), hint_(new ElidedLabel),
      countLabel_(new QLabel), count_(new QSpinBox) {
    setObjectName(QStringLiteral("editorBar"));
    tools_->setIconSize({20, 20});
    tools_->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    if (auto* overflow = tools_->findChild<QToolButton*>()) {
        overflow->setAccessibleName(tr("More drawing tools"));
    }
    using enum sketch::Mode;
    const auto toolFor = [&](sketch::Mode mode) { return actions.tools()[static_cast<int>(mode)]; };
    toolsByPlainness_ = {
        {toolFor(Rectangle), toolFor(Polygon), toolFor(Ellipse), toolFor(Circle)},
        {toolFor(Select), toolFor(Pan), toolFor(Line), toolFor(Arc), toolFor(Curve), toolFor(Freehand)},
        {toolFor(Pegs), toolFor(Exits), toolFor(Start), actions.snapMenu().menuAction()}};
    for (QAction* tool : actions.tools()) {
        if (tool == toolFor(Line) || tool == toolFor(Pegs)) {
            tools_->addSeparator();
        }
        tools_->addAction(tool);
    }
    tools_->addSeparator();
    tools_->addAction(actions.snapMenu().menuAction());
    qobject_cast<QToolButton*>(tools_->widgetForAction(actions.snapMenu().menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);

    hint_->setObjectName(QStringLiteral("editorHint"));
    hint_->setProperty("role", "faint");
    hint_->setMinimumHeight(count_->sizeHint().height()); // the scene must not move when the setting comes
    count_->setObjectName(QStringLiteral("toolCount"));
    count_->setKeyboardTracking(false);
    leaveShortcutsToTheWindow(*count_->findChild<QLineEdit*>());
    countLabel_->setBuddy(count_);
    connect(count_, &QSpinBox::valueChanged, this, [this](int count) {
        if (shownSetting_ != nullptr) {
            *shownSetting_ = static_cast<std::size_t>(count);
            editor_.view().update();
        }
    });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 1, 6, 1);
    row->setSpacing(6);
    row->addWidget(hint_, 1);
    row->addWidget(countLabel_);
    row->addWidget(count_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tools_);
    column->addLayout(row);
    countLabel_->hide();
    count_->hide();
    connect(&editor, &ArenaEditor::changed, this, &EditorBar::refresh);
    theme::onChange(this, [this] { refresh(); });
    hide();
}

void EditorBar::resizeEvent(QResizeEvent* /*event*/) {
    const auto show = [this](QAction* tool, Qt::ToolButtonStyle style) {
        auto* button = qobject_cast<QToolButton*>(tools_->widgetForAction(tool));
        button->ensurePolished();
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
        button->setToolButtonStyle(style);
    };
    // The bar's own hint is out of date while it is hidden.
    const auto fits = [this] {
        int wanted =
            tools_->layout()->contentsMargins().left() + tools_->layout()->contentsMargins().right() + 8;
        for (QAction* action : tools_->actions()) {
            wanted += tools_->widgetForAction(action)->sizeHint().width();
        }
        return wanted <= width();
    };
    for (const QList<QAction*>& rank : toolsByPlainness_) {
        std::ranges::for_each(rank, [&](QAction* tool) { show(tool, Qt::ToolButtonTextUnderIcon); });
    }
    for (const QList<QAction*>& rank : toolsByPlainness_) {
        if (!fits()) {
            std::ranges::for_each(rank, [&](QAction* tool) { show(tool, Qt::ToolButtonIconOnly); });
        }
    }
}

std::size_t* EditorBar::setting() const {
    Drafter::Options& options = editor_.drafter().options;
    if (editor_.mode() == sketch::Mode::Start && editor_.pad().isOpen()) {
        return sketch::listsBalls(editor_.pad().parameters()) ? nullptr : &options.balls;
    }
    return editor_.mode() == sketch::Mode::Exits ? &options.bins : nullptr;
}

void EditorBar::refresh() {
    setVisible(editor_.pad().isOpen() && theme::magnification() == 1); // a projector leaves it to the menu
    hint_->setText(editor_.hint());
    std::size_t* wanted = setting();
    if (wanted == shownSetting_) {
        return;
    }
    shownSetting_ = nullptr; // a new range may clamp the old value, which is no choice of the user's
    countLabel_->setVisible(wanted != nullptr);
    count_->setVisible(wanted != nullptr);
    if (wanted != nullptr) {
        constexpr int mostBins = 1000;
        const bool bins = editor_.mode() == sketch::Mode::Exits;
        countLabel_->setText(bins ? tr("&Bins") : tr("&Balls to pour"));
        count_->setAccessibleName(bins ? tr("Exits in a row") : tr("Balls to pour"));
        count_->setRange(1, bins ? mostBins : static_cast<int>(arena::mostBalls));
        count_->setValue(static_cast<int>(*wanted));
    }
    shownSetting_ = wanted;
}

} // namespace bouncelab
