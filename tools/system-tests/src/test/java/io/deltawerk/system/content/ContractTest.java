package io.deltawerk.system.content;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.http.Progress;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.Generation;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.catalog.Table;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.FieldType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every DataSource promises, in every update mode. */
class ContractTest extends OnContentLandscape {
    private static final String SUBSCRIBER = "contract";
    private static final List<UpdateMode> MODES = List.of(UpdateMode.values());

    /** In each round a third of the applications have each mode, and after three rounds each has had all. */
    static IntStream rounds() {
        return IntStream.range(0, Integer.getInteger("deltawerk.contract.rounds", MODES.size()));
    }

    @ParameterizedTest
    @MethodSource("rounds")
    void initUnderLoadChangesDeletesAndRepeat(int round) {
        api().test().reset();
        CATALOG.entries()
                .forEach(entry -> api().queue()
                        .switchMode(entry.id(), MODES.get((CATALOG.entries().indexOf(entry) + round) % MODES.size())));
        Map<String, StrictConsumer> consumers = new LinkedHashMap<>();
        CATALOG.dataSources().forEach(each -> consumers.put(each.name(), new StrictConsumer(each)));
        generate(5_000, null, progress -> {});

        underLoad(() -> consumers.forEach((name, consumer) -> {
            api().warehouse().load(name, RequestKind.INIT);
            consumer.take(fetch(name, SUBSCRIBER, RequestKind.INIT));
            consumer.noteFilledFields();
        }));
        CATALOG.dataSources().forEach(this::changeARow);
        CATALOG.dataSources().forEach(this::deleteADocument);
        api().staging().loadContent(List.of());

        consumers.forEach((name, consumer) -> {
            Rows delta = fetch(name, SUBSCRIBER, RequestKind.DELTA);
            consumer.take(delta);
            assertThat(withoutRequest(fetch(name, SUBSCRIBER, RequestKind.REPEAT)))
                    .as(name)
                    .isEqualTo(withoutRequest(delta));
            consumer.assertHolds(read(name, List.of(), null));
            api().warehouse().load(name, RequestKind.REPEAT);
        });
        assertThat(consumers.values().stream().flatMap(consumer -> consumer.missed().stream()))
                .isEmpty();
        assertEqualToTheSource(null);
    }

    private void generate(long postings, Double rate, Consumer<Progress> progress) {
        api().source().generate("company", new Generation(postings, rate == null ? 1L : 2L, rate), progress);
    }

    private void underLoad(Runnable work) {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                generate(150, 100.0, progress -> {});
            }
        });
        try {
            work.run();
        } finally {
            done.set(true);
        }
        load.join();
    }

    /** Changes one stored field after another in a document, until a row with the same key comes out different. */
    private void changeARow(DataSource dataSource) {
        Table header = dataSource.table().header();
        Map<String, String> row =
                read(dataSource.name(), List.of(), 1L).asMaps().get(0);
        List<String> document =
                header.key().stream().map(field -> field + "=" + row.get(field)).toList();
        Map<List<String>, List<String>> before = byKey(dataSource, document);
        List<Map.Entry<Table, Field>> candidates =
                CATALOG.application(dataSource.application()).tablesOf(header).stream()
                        .flatMap(table -> table.structure().fields().stream()
                                .skip(table.keyLength())
                                .map(field -> Map.entry(table, field)))
                        .filter(each -> each.getValue().type() != FieldType.CUKY)
                        .sorted(Comparator.comparing((Map.Entry<Table, Field> each) -> !dataSource
                                        .structure()
                                        .has(each.getValue().name()))
                                .thenComparing(each -> each.getValue().kind() == FieldType.Kind.TEXT))
                        .toList();
        for (Map.Entry<Table, Field> candidate : candidates) {
            if (set(dataSource, row, candidate.getKey(), candidate.getValue())
                    && byKey(dataSource, document).entrySet().stream()
                            .anyMatch(
                                    now -> !now.getValue().equals(before.getOrDefault(now.getKey(), now.getValue())))) {
                return;
            }
        }
    }

    /** Returns false if the application's checks refuse it. */
    private boolean set(DataSource dataSource, Map<String, String> row, Table table, Field field) {
        String value = switch (field.kind()) {
            case TEXT -> "7";
            case DATE -> "2026-12-24";
            case NUMBER -> "1";
        };
        String rows = source.column(
                        "SELECT coalesce(json_agg(json_build_object(%s, '%s', '%s')), '[]')::text FROM %s WHERE %s"
                                .formatted(
                                        table.key().stream()
                                                .map("'%1$s', %1$s"::formatted)
                                                .collect(joining(", ")),
                                        field.name(),
                                        value,
                                        table.traits().sqlName(),
                                        table.header().key().stream()
                                                .map(key -> "%s = '%s'".formatted(key, row.get(key)))
                                                .collect(joining(" AND "))),
                        String.class)
                .get(0);
        try {
            post(dataSource.application(), "{'%s': %s}".formatted(table.name(), rows));
            return true;
        } catch (ApiException e) {
            assertThat(e.code()).isEqualTo("BAD_INPUT");
            return false;
        }
    }

    private void deleteADocument(DataSource dataSource) {
        Table header = dataSource.table().header();
        read(dataSource.name(), List.of(), 1L)
                .asMaps()
                .forEach(row -> post(
                        dataSource.application(),
                        "{'%s': {%s}, 'delete': true}"
                                .formatted(
                                        header.name(),
                                        header.key().stream()
                                                .map(key -> "'%s': '%s'".formatted(key, row.get(key)))
                                                .collect(joining(", ")))));
    }

    private Map<List<String>, List<String>> byKey(DataSource dataSource, List<String> where) {
        return read(dataSource.name(), where, null).asMaps().stream()
                .collect(Collectors.toMap(
                        row -> dataSource.key().stream().map(row::get).toList(),
                        row -> dataSource.structure().names().stream()
                                .map(row::get)
                                .toList()));
    }

    private Rows read(String dataSource, List<String> where, Long limit) {
        Rows rows = new Rows();
        api().source().rows(dataSource, where, limit, rows);
        return rows;
    }

    private static Set<Map<String, String>> withoutRequest(Rows images) {
        return images.asMaps().stream()
                .map(image -> {
                    Map<String, String> copy = new HashMap<>(image);
                    copy.remove("REQUEST");
                    return copy;
                })
                .collect(Collectors.toSet());
    }
}
