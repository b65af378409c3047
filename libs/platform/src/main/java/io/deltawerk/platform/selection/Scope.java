package io.deltawerk.platform.selection;

import io.deltawerk.client.queue.Init;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.List;

/** What a subscriber's inits let through. A row that moves out of them arrives as R, and one that moves in as N. */
public final class Scope {
    private record Part(Selection selection, Cut cut) {}

    private final Structure structure;
    private final List<Part> parts;

    public Scope(List<Init> inits, Structure structure) {
        this.structure = structure;
        this.parts = inits.stream()
                .map(init -> new Part(Selection.parse(init.where(), structure), init.cut()))
                .toList();
    }

    /** A row in two inits would come twice. */
    public static void checkDisjoint(DataSource dataSource, List<Init> inits, List<String> where, String remedy) {
        Selection wanted = Selection.parse(where, dataSource.structure());
        for (Init init : inits) {
            if (wanted.overlaps(Selection.parse(init.where(), dataSource.structure()))) {
                throw Refusal.conflict(
                        "Cannot init %s with %s: that overlaps the earlier init with %s, and rows would come twice. %s"
                                .formatted(
                                        dataSource.name(),
                                        SetupOrder.describe(where),
                                        SetupOrder.describe(init.where()),
                                        remedy));
            }
        }
    }

    /** Whether a posting passes as it is, so that it need not be decoded. */
    public boolean takesWhole(int lane, long number) {
        for (Part part : parts) {
            if (part.selection().isEverything() && part.cut().number(lane) < number) {
                return true;
            }
        }
        return false;
    }

    public List<Image> imagesOf(Delta delta) {
        List<Image> passed = new ArrayList<>();
        Object[] before = null;
        for (Image image : delta.images()) {
            Object[] row = image.trueValues(structure);
            Object[] selected = selects(delta, row) ? row : null;
            switch (image.mode()) {
                case BEFORE -> before = selected;
                case AFTER -> Image.addBetween(structure, before, selected, passed);
                case NEW -> Image.addBetween(structure, null, selected, passed);
                case REVERSE -> Image.addBetween(structure, selected, null, passed);
            }
        }
        return passed;
    }

    private boolean selects(Delta delta, Object[] row) {
        for (Part part : parts) {
            if (part.cut().number(delta.lane()) < delta.number()
                    && part.selection().matches(row)) {
                return true;
            }
        }
        return false;
    }
}
