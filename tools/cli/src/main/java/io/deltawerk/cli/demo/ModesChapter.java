package io.deltawerk.cli.demo;

import static io.deltawerk.cli.demo.Demo.ITEMS;
import static java.util.Objects.requireNonNullElse;

import io.deltawerk.cli.output.Listing;
import io.deltawerk.client.Station;
import io.deltawerk.client.source.UpdateMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The same 25 postings under each update mode. */
final class ModesChapter {

    private static final int POSTINGS = 25;
    private static final String ORDER = """
            {"VBAK": {"VBELN": "%d", "VKORG": "1000", "KUNNR": "77", "ERDAT": "2026-03-02", "WAERK": "EUR"},
             "VBAP": [{"POSNR": "10", "MATNR": "BELL", "KWMENG": 1, "VRKME": "EA", "NETWR": 10}]}
            """;

    /** The postings in each queue before the collective run, and the LUWs in the delta queue after it. */
    private record Seen(UpdateMode mode, long extractionQueue, long updateQueue, long deltaQueue, long luws) {}

    private ModesChapter() {}

    static void tell(Stage stage) {
        stage.chapter("Three update modes");
        stage.say("""
                The update mode decides how postings reach the delta queue, from which consumers read. They arrive
                there in LUWs, logical units of work. Each mode now gets 25 new orders.""");
        List<Seen> seen = new ArrayList<>();
        for (UpdateMode mode : UpdateMode.values()) {
            seen.add(play(mode, 5000 + seen.size() * POSTINGS, stage));
        }
        stage.say("Where 'status' found the postings before 'collect', and how many LUWs they made:");
        stage.show(Listing.of(seen)
                .text("mode", Seen::mode)
                .number("extraction queue", Seen::extractionQueue)
                .number("update queue", Seen::updateQueue)
                .number("delta queue", Seen::deltaQueue)
                .number("LUWs", Seen::luws));
        stage.check(
                "each mode's postings waited in its own queue, and the collective run bundled 25 into 1 LUW",
                seen,
                List.of(
                        new Seen(UpdateMode.DIRECT, 0, 0, POSTINGS, POSTINGS),
                        new Seen(UpdateMode.QUEUED, POSTINGS, 0, 0, 1),
                        new Seen(UpdateMode.UNSERIALIZED_V3, 0, POSTINGS, 0, 1)));
    }

    private static Seen play(UpdateMode mode, int firstOrder, Stage stage) {
        stage.say(
                switch (mode) {
                    case DIRECT -> "direct: each posting goes into the delta queue at once, as an LUW of its own.";
                    case QUEUED ->
                        "queued: postings wait in the extraction queue until the collective run bundles them.";
                    case UNSERIALIZED_V3 ->
                        "unserialized-v3: they wait in the update queue, in no order. The load sorts them.";
                });
        stage.runQuietly("mode 11 " + mode);
        stage.post(
                IntStream.range(firstOrder, firstOrder + POSTINGS)
                        .mapToObj(number -> ORDER.formatted(number))
                        .collect(Collectors.joining()),
                POSTINGS + " new orders");
        // A person types slowly enough for the postings to have left the outbox.
        stage.api().source().flush("11");
        if (mode == UpdateMode.QUEUED) {
            stage.run("status");
        } else {
            stage.runQuietly("status");
        }
        List<Station> before = stage.api().warehouse().status();
        stage.runQuietly("collect 11");
        long luws = at("delta queue", ITEMS, stage.api().warehouse().status())
                .mapToLong(station -> requireNonNullElse(station.luws(), 0L))
                .sum();
        stage.runQuietly("load " + ITEMS);
        return new Seen(
                mode,
                waiting("extraction queue", "11", before),
                waiting("update queue", "11", before),
                waiting("delta queue", ITEMS, before),
                luws);
    }

    private static long waiting(String station, String name, List<Station> status) {
        return at(station, name, status).mapToLong(Station::postings).sum();
    }

    private static Stream<Station> at(String station, String name, List<Station> status) {
        return status.stream()
                .filter(each ->
                        each.station().toString().equals(station) && each.name().equals(name));
    }
}
