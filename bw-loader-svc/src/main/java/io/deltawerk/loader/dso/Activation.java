package io.deltawerk.loader.dso;

import static java.util.Objects.requireNonNull;

import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a standard DSO whose fields all overwrite. Images of one key apply in load order: a new or after image
 * replaces the row, a reverse image deletes it, and a before image is ignored.
 */
final class Activation {
    /**
     * The state that the last image of a key leaves.
     *
     * @param row null if it is deleted
     * @param origin the posting that the image came from
     */
    private record Newest(Object @Nullable [] row, Delta origin) {}

    /** Takes an active row that activating changes; null stands for "no such row". */
    interface ActiveData {
        void change(Object @Nullable [] before, Object @Nullable [] after);
    }

    private final Structure structure;
    private final int[] key;
    private final Map<RowKey, Newest> newest = new LinkedHashMap<>();
    private final Map<String, Delta> documents = new HashMap<>();

    Activation(Structure structure, int[] key) {
        this.structure = structure;
        this.key = key;
    }

    void add(Delta delta) {
        Delta origin = delta.with(List.of());
        documents.put(delta.document(), origin);
        for (Image image : delta.images()) {
            if (image.mode() != RecordMode.BEFORE) {
                newest.put(
                        RowKey.of(image.row(), key),
                        new Newest(image.mode() == RecordMode.REVERSE ? null : image.row(), origin));
            }
        }
    }

    int keys() {
        return newest.size();
    }

    /** The documents whose active rows {@link #apply} needs. */
    Set<String> documents() {
        return documents.keySet();
    }

    /** For deltas that state their documents whole: an active row within the region goes, unless an image names it. */
    void deleteUnstated(Map<RowKey, Object[]> active, Predicate<Object[]> region) {
        active.forEach((rowKey, row) -> {
            if (!newest.containsKey(rowKey) && region.test(row)) {
                newest.put(rowKey, new Newest(null, requireNonNull(documents.get((String) row[key[0]]))));
            }
        });
    }

    /** Returns the change log: built from the active rows, never from the incoming images, one net change a key. */
    List<Delta> apply(Map<RowKey, Object[]> active, ActiveData changes) {
        List<Delta> changeLog = new ArrayList<>();
        Delta logged = null;
        List<Image> images = new ArrayList<>();
        for (Map.Entry<RowKey, Newest> entry : newest.entrySet()) {
            Object[] before = active.get(entry.getKey());
            Object[] after = entry.getValue().row();
            if (Arrays.equals(before, after)) {
                continue;
            }
            changes.change(before, after);
            Delta origin = entry.getValue().origin();
            if (!origin.equals(logged)) {
                logged = origin;
                images = new ArrayList<>();
                changeLog.add(origin.with(images));
            }
            Image.addBetween(structure, before, after, images);
        }
        return changeLog;
    }

    /** The delta that takes an entry of the change log back. */
    static Delta inverse(Structure structure, Delta logged) {
        List<Image> images = new ArrayList<>();
        for (Image image : logged.images()) {
            if (image.mode() == RecordMode.NEW) {
                Image.addBetween(structure, image.row(), null, images);
            } else if (image.mode().cancels()) {
                images.add(new Image(RecordMode.AFTER, image.trueValues(structure)));
            }
        }
        return logged.with(images);
    }
}
