package io.deltawerk.platform.web;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.source.AmountForm;
import io.deltawerk.schemas.field.Currencies;
import io.deltawerk.schemas.field.Decimals;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.Structure;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** Spells values for results. Nothing is rounded: an amount shows its currency's decimals, and more if it has more. */
public final class PlainValues {
    /** How far SAP's internal form can move the point, either way. */
    private static final int WIDEST_SHIFT = 2;

    private final Structure structure;
    private final int[] currencyPositions;
    private final boolean shifted;

    public PlainValues(Structure structure) {
        this(structure, AmountForm.TRUE);
    }

    public PlainValues(Structure structure, AmountForm amounts) {
        this.structure = structure;
        currencyPositions =
                structure.fields().stream().mapToInt(structure::currencyOf).toArray();
        shifted = amounts == AmountForm.SAP_INTERNAL;
    }

    public String of(Object[] row, int position) {
        Object value = row[position];
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal number) {
            int currency = currencyPositions[position];
            if (currency < 0) {
                return Decimals.spell(number, 0);
            }
            int decimals = Currencies.decimals((String) row[currency]);
            return shifted
                    ? Decimals.spell(
                            number.scaleByPowerOfTen(decimals - Currencies.USUAL_DECIMALS), Currencies.USUAL_DECIMALS)
                    : Decimals.spell(number, decimals);
        }
        return value.equals(Field.NO_DATE) ? "" : value.toString();
    }

    public List<String> of(Object[] row) {
        return IntStream.range(0, structure.size()).mapToObj(i -> of(row, i)).toList();
    }

    public List<Column> columns() {
        return IntStream.range(0, structure.size()).mapToObj(this::column).toList();
    }

    /** With room for every value that {@link #of} can give. */
    public Column column(int position) {
        Field field = structure.field(position);
        int room = shifted && currencyPositions[position] >= 0 ? WIDEST_SHIFT : 0;
        return switch (field.kind()) {
            case TEXT -> new Column(field.name(), Column.Type.TEXT);
            case DATE -> new Column(field.name(), Column.Type.DATE);
            case NUMBER ->
                new Column(field.name(), Column.Type.NUMBER, field.length() + 2 * room, field.decimals() + room);
        };
    }
}
