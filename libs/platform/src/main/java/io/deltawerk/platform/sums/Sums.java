package io.deltawerk.platform.sums;

import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.field.RowKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up images in memory: rows with equal characteristics merge. Not for several threads. */
public final class Sums {
    private final Summation summation;
    private final int characteristics;
    private Map<RowKey, Object[]> groups = new HashMap<>();

    Sums(Summation summation, int characteristics) {
        this.summation = summation;
        this.characteristics = characteristics;
    }

    public void add(Image image) {
        addRow(summation.rowOf(image));
    }

    /** Adds what {@link Summation#rowOf} made of an image, and takes the array over. */
    public void addRow(Object[] row) {
        Object[] sums = groups.putIfAbsent(RowKey.leading(row, characteristics), row);
        if (sums != null) {
            for (int i = characteristics; i < row.length; i++) {
                sums[i] = ((BigDecimal) sums[i]).add((BigDecimal) row[i]);
            }
        }
    }

    public int size() {
        return groups.size();
    }

    /** Gives up the rows, but for those that add nothing, and starts again. */
    public List<Object[]> drain() {
        List<Object[]> rows = new ArrayList<>(groups.values());
        rows.removeIf(row -> !addsSomething(row));
        groups = new HashMap<>();
        return rows;
    }

    private boolean addsSomething(Object[] row) {
        for (int i = characteristics; i < row.length; i++) {
            if (((BigDecimal) row[i]).signum() != 0) {
                return true;
            }
        }
        return false;
    }
}
