#pragma once

#include "core/instruments/common/analysis.h"
#include "core/run/job.h"

#include <QObject>
#include <QTimer>

namespace bouncelab {

class Document;

/// Keeps the open instrument in step with the document. An edit that bears on the result discards it at once
/// and starts afresh; an edit that a click in the picture has made does not.
class Analyser : public QObject {
    Q_OBJECT

public:
    explicit Analyser(Document& document, QObject* parent = nullptr);

    /// Null if none is open.
    [[nodiscard]] const Instrument* instrument() const { return instrument_; }
    /// Null when no instrument is open, when it does not apply, and for a moment after an edit.
    [[nodiscard]] std::shared_ptr<const Analysis> analysis() const { return analysis_; }
    /// Why there is no result; empty if nothing is wrong.
    [[nodiscard]] const QString& refusal() const { return refusal_; }
    [[nodiscard]] bool isRunning() const { return job_ || afterEdits_.isActive(); }

    void start();
    /// Keeps what has been found so far.
    void stop();
    /// Adds or plays what the picture shows at a point, as one edit. False if there is nothing there.
    bool click(Point point);

signals:
    void updated();

private:
    void follow();
    void discard();
    void poll();
    [[nodiscard]] Scenario question() const;
    [[nodiscard]] bool hasSameSettings(const Scenario& other) const;
    [[nodiscard]] bool isShownByPicture(const Parameters& parameters) const;

    Document& document_;
    const Instrument* instrument_ = nullptr;
    std::optional<Scenario> asked_;  ///< What the picture is of.
    std::vector<Parameters> played_; ///< What clicks in it have put into the document.
    Parameters playing_;             ///< The document's parameters when it last changed.
    std::shared_ptr<Analysis> analysis_;
    std::optional<Job> job_;
    std::uint64_t shownRevision_ = 0;
    QString refusal_;
    QTimer afterEdits_;
    QTimer polling_;
};

} // namespace bouncelab
