#include "ui/tools/measure/fit/option_fields.h"

#include "ui/widgets/number_field.h"
#include "ui/widgets/style/phrase.h"

#include <QComboBox>
#include <QLabel>

namespace bouncelab {
namespace {

template <class Widget>
Widget* named(const QWidget& form, const std::string& name) {
    return form.findChild<Widget*>(QString::fromStdString(name));
}

} // namespace

OptionFields::OptionFields(QWidget& form, const ParameterTable& table, const std::function<void()>& changed)
    : form_(form), table_(table) {
    for (const ParameterSpec& spec : table) {
        if (auto* field = named<QWidget>(form, spec.key)) {
            field->setAccessibleName(labelOf(spec.key));
            field->setToolTip(translated(spec.help));
        }
        if (auto* box = named<QComboBox>(form, spec.key)) {
            for (const Choice& choice : spec.choices) {
                box->addItem(translated(choice.label), QString::fromStdString(choice.key));
            }
            QObject::connect(box, &QComboBox::currentIndexChanged, &form, changed);
        } else if (auto* number = named<NumberField>(form, spec.key)) {
            QObject::connect(number, &NumberField::committed, &form, changed);
        }
    }
}

void OptionFields::display(const Parameters& options) {
    for (const ParameterSpec& spec : table_) {
        if (auto* box = named<QComboBox>(form_, spec.key)) {
            const QSignalBlocker quiet(box);
            const QString wanted = QString::fromStdString(options.text(spec.key));
            if (box->findData(wanted) < 0) {
                box->addItem(wanted, wanted);
            }
            box->setCurrentIndex(box->findData(wanted));
        } else if (auto* number = named<NumberField>(form_, spec.key)) {
            number->setFaulty(false);
            number->setNumber(options.number(spec.key));
            if (options.value(spec.key) == spec.fallback) {
                number->clearNumber();
            }
        }
    }
}

Parameters OptionFields::applied(Parameters options) const {
    for (const ParameterSpec& spec : table_) {
        if (const auto* box = named<QComboBox>(form_, spec.key)) {
            options.set(spec.key, box->currentData().toString().toStdString());
        } else if (auto* field = named<NumberField>(form_, spec.key)) {
            const QString text = field->text().trimmed();
            const Value value = text.isEmpty()    ? spec.fallback
                                : field->number() ? Value(*field->number())
                                                  : text.toStdString();
            const auto reason = objection(spec, value);
            field->setFaulty(reason.has_value());
            if (reason) {
                throw InputError(labelOf(spec.key).toStdString() + " " + *reason);
            }
            options.set(spec.key, value);
        }
    }
    return options;
}

QWidget* OptionFields::field(const std::string& key) const {
    return named<QWidget>(form_, key);
}

void OptionFields::offer(KeyName key, bool offered) {
    named<QWidget>(form_, key)->setVisible(offered);
    named<QLabel>(form_, std::string(key.name()) + "Label")->setVisible(offered);
}

QString OptionFields::labelOf(const std::string& key) const {
    const auto* label = named<QLabel>(form_, key + "Label");
    return label != nullptr ? label->text().remove(u'&') : QString();
}

} // namespace bouncelab
