#pragma once

#include "core/scenario/scenario.h"

#include <QObject>

#include <map>
#include <set>

namespace bouncelab {

class Document;
class ParameterField;

/// Joins the fields of a form to one part of the document, by key.
///
/// An entry that is refused stays in its field as a draft, with the reason beside it, while the document
/// keeps its last valid values. Drafts are tried again with each edit, so values that depend on each other,
/// such as the radius and the start, can be changed in any order.
class FormBinder : public QObject {
    Q_OBJECT

public:
    /// Takes the fields in `form` (or `form` itself) that are named after a key of `part`, and lives as long
    /// as it.
    FormBinder(QWidget& form, Document& document, ScenarioPart part);

    /// A field that its form marks as "secondary" is otherwise hidden until its value is unusual or at fault.
    void showAll(bool all);
    /// Every field of the form, bound or not.
    [[nodiscard]] QList<ParameterField*> fields() const;

signals:
    /// A field now shows an error.
    void refused(QWidget* field);

private:
    void propose(const std::string& key, const Value& value, int gesture);
    void discardDrafts();
    void refresh();

    QWidget& form_;
    Document& document_;
    ScenarioPart part_;
    Parameters seen_;
    std::map<std::string, ParameterField*> fields_;
    bool showsAll_ = false;
    std::set<std::string> revealed_; ///< They stay, so that no field vanishes under the pointer.
    std::map<std::string, Value> drafts_;
    std::map<std::string, QString> problems_;
};

} // namespace bouncelab
