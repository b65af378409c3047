package io.deltawerk.loader.dtp;

import io.deltawerk.client.source.Upload;
import io.deltawerk.client.warehouse.FileLoad;
import io.deltawerk.client.warehouse.Simulation;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.install.TargetTables;
import io.deltawerk.loader.load.Passages;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Input;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.model.Route;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.sources.LiveRows;
import io.deltawerk.loader.sources.Readings;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.transform.Mapper;
import io.deltawerk.loader.transform.Trace;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.web.Records;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a DTP's transformation on a few records, and writes nothing. */
@Component
final class Simulator {
    private static final int MOST_RECORDS = 1_000;

    /** Ends the reading once there are enough records. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final WarehouseDatabase database;
    private final Model model;
    private final TargetTables tables;
    private final Passages passages;
    private final LiveRows live;
    private final Readings readings;

    Simulator(
            WarehouseDatabase database,
            Model model,
            TargetTables tables,
            Passages passages,
            LiveRows live,
            Readings readings) {
        this.database = database;
        this.model = model;
        this.tables = tables;
        this.passages = passages;
        this.live = live;
        this.readings = readings;
    }

    Simulation simulate(String dtp, int records, @Nullable Upload file, FileLoad how) {
        if (records < 1 || records > MOST_RECORDS) {
            throw Refusal.badInput("Cannot simulate %d records. Choose from 1 to %d.".formatted(records, MOST_RECORDS));
        }
        Route route = model.design().route(dtp);
        Structure input = route.input().structure();
        Selection selection = Selection.parse(how.where(), input);
        List<Image> images = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        try {
            read(route, file, how, notes, image -> {
                if (selection.matches(image.trueValues(input)) && images.add(image) && images.size() == records) {
                    throw new Enough();
                }
            });
        } catch (Enough e) {
            notes.add("There may be more records. --records shows them.");
        }
        return database.inTransaction(tx -> {
            Mapper mapper = passages.mapper(tx, route, true);
            return new Simulation(
                    route.name(),
                    IntStream.range(0, images.size())
                            .boxed()
                            .flatMap(i -> steps(mapper, route, i + 1, images.get(i)).stream())
                            .toList(),
                    notes);
        });
    }

    private void read(Route route, @Nullable Upload file, FileLoad how, List<String> notes, Consumer<Image> images) {
        Consumer<Feed> all = feed -> feed.forEach(delta -> delta.images().forEach(images));
        Input input = route.input();
        if (!input.isDataSource()) {
            if (file != null) {
                throw Refusal.badInput("Cannot simulate %s with a file: it reads the DSO %s. Leave out --file."
                        .formatted(route.name(), input.name()));
            }
            notes.add("The records are rows of %s.".formatted(input.name()));
            model.flows().stream()
                    .filter(flow -> flow.target().name().equals(input.name()) && isOf(flow.origin(), how))
                    .forEach(flow -> all.accept(tables.dsoOf(flow).rows()));
            return;
        }
        Extractor extractor = model.design().extractor(input.name());
        if (file != null) {
            readings.ofFile(extractor, file, how).read(images);
            return;
        }
        Optional<Long> newest = database.inTransaction(tx -> RequestLog.newestOfPsa(tx, input.name(), how.source()));
        notes.add("The records are from "
                + newest.map("request %d in the PSA."::formatted).orElse("the source."));
        newest.ifPresentOrElse(
                request -> all.accept(Feed.ofRecords(
                        1,
                        (part, packages) -> database.run(tx -> PackageTable.readAll(tx, request, packages)),
                        tables.psaOf(extractor))),
                () -> live.read(extractor, how.where(), all));
    }

    private static boolean isOf(Origin origin, FileLoad how) {
        return how.source() == null || how.source().equalsIgnoreCase(origin.source());
    }

    private static List<Simulation.Step> steps(Mapper mapper, Route route, int record, Image image) {
        List<Simulation.Step> steps = new ArrayList<>();
        Mapper.Outcome outcome = mapper.map(List.of(Feed.unposted("", List.of(image))), new Trace() {
                    @Override
                    public void startOver() {
                        steps.clear();
                        steps.add(new Simulation.Step(
                                record, "input", Records.of(route.input().structure(), image), null));
                    }

                    @Override
                    public void made(String step, Structure structure, Object[] row) {
                        steps.add(new Simulation.Step(record, step, Records.of(structure, row), null));
                    }

                    @Override
                    public void dropped(String step) {
                        steps.add(new Simulation.Step(record, step, Map.of(), "It is not loaded."));
                    }
                })
                .get(0);
        if (outcome.failure() != null) {
            steps.add(new Simulation.Step(
                    record, "error", Map.of(), outcome.failure().getMessage()));
        } else if (image.mode().cancels()) {
            steps.add(new Simulation.Step(
                    record,
                    "target",
                    Map.of(),
                    route.target().adds()
                            ? "The image takes this back."
                            : image.mode() == RecordMode.REVERSE
                                    ? "Its rows are deleted."
                                    : "A DSO that overwrites ignores a before image."));
        }
        return steps;
    }
}
