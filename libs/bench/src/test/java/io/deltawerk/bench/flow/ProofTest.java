package io.deltawerk.bench.flow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.bench.driver.WrongResult;
import io.deltawerk.bench.workload.Totals;
import io.deltawerk.client.warehouse.Reconciliation;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProofTest {
    @Test
    void aCentIsAWrongResultButAnotherScaleIsNot() {
        Proof.requireEqual(totals("1", "10.50"), totals("1", "10.50000"));

        assertThatThrownBy(() -> Proof.requireEqual(totals("1", "10.50"), totals("1", "10.51")))
                .isInstanceOf(WrongResult.class)
                .hasMessageContaining("should have NETWR 10.5, KWMENG 1, ANZAUPO 1, but has NETWR 10.51");
    }

    @Test
    void theRightSumInAnotherGroupIsAWrongResult() {
        assertThatThrownBy(() -> Proof.requireEqual(totals("1", "10"), totals("2", "10")))
                .hasMessageContainingAll("in 2 of its groups", "but has nothing", "should have nothing");
    }

    @ParameterizedTest
    @EnumSource(names = {"DIFFERENT", "UNPROVEN"})
    void aTargetThatIsNotProvenEqualIsAWrongResult(Reconciliation.Verdict verdict) {
        var reconciliation = new Reconciliation(
                List.of(new Reconciliation.Target("cube", verdict, 9, 0, 0, List.of(), List.of(), null)), List.of());

        assertThatThrownBy(() -> Proof.requireEqual(reconciliation, List.of("cube")))
                .hasMessageContaining("cube " + verdict);
        assertThatThrownBy(() -> Proof.requireEqual(reconciliation, List.of("dso")))
                .hasMessage("Reconcile did not compare dso.");
    }

    private static Totals totals(String material, String netValue) {
        Totals totals = new Totals();
        totals.add(
                new Totals.Group("1000", "1001", material, "202601", "EUR"),
                new Totals.Sums(new BigDecimal(netValue), BigDecimal.ONE, 1));
        return totals;
    }
}
