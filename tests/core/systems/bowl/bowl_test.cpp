#include "core/systems/bowl/bowl_model.h"
#include "tests/support/checks.h"
#include "tests/support/reference_case.h"

using namespace bouncelab;
using namespace bouncelab::testing;

class BowlTest : public QObject {
    Q_OBJECT

private slots:
    void matchesReference_data() {
        QTest::addColumn<QString>("name");
        for (const std::string& name : referenceCases("bowl")) {
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
        }
    }

    void matchesReference() {
        QFETCH(QString, name);
        VERIFY_NO_FAULT(referenceFault(name.toStdString()));
    }
};

QTEST_APPLESS_MAIN(BowlTest)
#include "bowl_test.moc"
