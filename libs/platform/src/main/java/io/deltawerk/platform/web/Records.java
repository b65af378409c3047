package io.deltawerk.platform.web;

import io.deltawerk.client.queue.Posted;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.FieldType;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Rows and postings as their plain values, by field. */
public final class Records {
    private Records() {}

    public static Map<String, String> of(Structure structure, Object[] row) {
        return of(structure, new PlainValues(structure), row);
    }

    public static Map<String, String> of(Structure structure, Image image) {
        Map<String, String> record =
                new LinkedHashMap<>(Map.of(RecordMode.FIELD, image.mode().code()));
        record.putAll(of(structure, image.row()));
        return record;
    }

    public static Posted of(DataSource dataSource, Delta delta) {
        Structure structure = dataSource.structure();
        PlainValues values = new PlainValues(structure);
        List<Image> images = delta.images();
        List<Posted.Row> rows = new ArrayList<>();
        for (int i = 0; i < Math.min(images.size(), Posted.MOST_IMAGES); i++) {
            Image image = images.get(i);
            int before = image.mode() == RecordMode.AFTER ? i - 1 : i;
            boolean isOfPair = before >= 0
                    && before + 1 < images.size()
                    && images.get(before).mode() == RecordMode.BEFORE;
            rows.add(new Posted.Row(
                    image.mode().name().toLowerCase(Locale.ROOT),
                    of(structure, values, image.row()),
                    isOfPair ? changed(structure, values, images.get(before), images.get(before + 1)) : Map.of()));
        }
        return new Posted(
                dataSource.name(),
                delta.lane(),
                delta.number(),
                delta.document(),
                delta.time(),
                dataSource.key(),
                numbersOf(structure),
                images.size(),
                rows);
    }

    public static List<String> numbersOf(Structure structure) {
        return structure.fields().stream()
                .filter(field -> field.kind() == FieldType.Kind.NUMBER)
                .map(Field::name)
                .toList();
    }

    private static Map<String, String> changed(Structure structure, PlainValues values, Image before, Image after) {
        Object[] earlier = before.trueValues(structure);
        Map<String, String> changed = of(structure, values, earlier);
        changed.keySet()
                .removeIf(field -> earlier[structure.position(field)].equals(after.row()[structure.position(field)]));
        return changed;
    }

    private static Map<String, String> of(Structure structure, PlainValues values, Object[] row) {
        Map<String, String> record = new LinkedHashMap<>();
        for (int i = 0; i < row.length; i++) {
            record.put(structure.field(i).name(), values.of(row, i));
        }
        return record;
    }
}
