package io.deltawerk.loader.dso;

import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Activates one stream of deltas in steps of bounded size. Not for several threads. */
final class Steps {
    /** How many values are folded in memory before they are written: the wider the rows, the fewer keys. */
    private static final int VALUES_PER_STEP = 200_000;

    /** What becomes of a step. */
    interface Effect {
        /** {@code addresses} are those of the active rows. */
        void take(Activation activation, Map<RowKey, Object[]> active, IdentityHashMap<Object[], String> addresses);

        /** Comes after the last step. */
        default void end() {}
    }

    private final Structure structure;
    private final int[] key;
    private final ActiveRows rows;
    private final Effect effect;
    private Activation activation;
    private long expectedRows;

    Steps(Structure structure, int[] key, ActiveRows rows, Effect effect) {
        this.structure = structure;
        this.key = key;
        this.rows = rows;
        this.effect = effect;
        this.activation = new Activation(structure, key);
    }

    void add(Delta delta) {
        add(delta, 0);
    }

    /** For a delta whose document has so many active rows beyond its images. */
    void add(Delta delta, long moreRows) {
        activation.add(delta);
        expectedRows += moreRows;
        if ((activation.keys() + expectedRows) * structure.size() >= VALUES_PER_STEP) {
            step();
        }
    }

    void finish() {
        step();
        effect.end();
    }

    private void step() {
        Map<RowKey, Object[]> active = new HashMap<>();
        IdentityHashMap<Object[], String> addresses = new IdentityHashMap<>();
        rows.read(activation.documents(), (row, address) -> {
            active.put(RowKey.of(row, key), row);
            addresses.put(row, address);
        });
        effect.take(activation, active, addresses);
        activation = new Activation(structure, key);
        expectedRows = 0;
    }
}
