package io.deltawerk.system.reporting;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.http.Rows;
import io.deltawerk.client.reporting.Store;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One thread changes the cube, while another asks each store. An answer must be that of a state during the query. */
class RandomQueriesTest extends OnFacts {
    private static final int STEPS = 30;

    private final List<PlainCube> states = new CopyOnWriteArrayList<>(List.of(new PlainCube(List.of(), Map.of())));
    private final AtomicInteger reached = new AtomicInteger();
    private final Map<Long, Long> deletable = new TreeMap<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void allStoresAgreeWithAPlainModel(long seed) {
        apply(FACTS + """
                    partition-by: CALMONTH
                    accelerator: true
                    aggregates:
                      groups: [ORG, MATNR.MATKL, DAY.MONTH, CALMONTH.QUARTER]
                      days: [ORG, MATNR, DAY, CALMONTH]
                    non-cumulatives: {STOCK: {changes: PIECES, over: DAY}}
                """.replace(seed == 1 ? "    partition-by: CALMONTH\n" : "nothing", ""));
        Random changes = new Random(seed);
        CompletableFuture<Void> writer =
                CompletableFuture.runAsync(() -> IntStream.range(0, STEPS).forEach(step -> change(changes, step)));
        Random random = new Random(-seed);
        Set<String> used = new TreeSet<>();
        for (int asked = 0; !writer.isDone() || asked < 150; asked++) {
            PlainCube.Question question = question(random);
            for (Store store : Store.values()) {
                int first = reached.get();
                Rows rows = new Rows();
                api().reporting()
                        .query("facts", question.order(store), rows.noting(provenance -> used.add(provenance.used())));
                List<List<String>> given = rows.asMaps().stream()
                        .map(row -> row.entrySet().stream()
                                .map(cell -> PlainCube.FORMULAS.containsKey(cell.getKey())
                                        ? new BigDecimal(cell.getValue())
                                                .stripTrailingZeros()
                                                .toPlainString()
                                        : cell.getValue())
                                .toList())
                        .toList();
                assertThat(given).doesNotHaveDuplicates();
                assertThat(states.stream().skip(first).map(state -> state.answer(question)))
                        .as("%s from %s", question, store)
                        .contains(Set.copyOf(given));
            }
        }
        writer.join();
        assertThat(used).containsExactly("accelerator", "aggregate days", "aggregate groups", "facts");
        run(0, "check facts");
    }

    private void change(Random random, long step) {
        PlainCube now = states.get(states.size() - 1);
        int choice = step < 2 ? 0 : random.nextInt(10);
        if (choice < 4) {
            List<PlainCube.Line> more = Stream.generate(() -> line(random, step))
                    .limit(1 + random.nextInt(30))
                    .toList();
            states.add(new PlainCube(
                    Stream.concat(now.lines().stream(), more.stream()).toList(), now.groups()));
            deletable.put(step, load(more.stream().map(PlainCube.Line::csv).toArray(String[]::new)));
        } else if (choice < 6 && !deletable.isEmpty()) {
            long load = List.copyOf(deletable.keySet()).get(random.nextInt(deletable.size()));
            states.add(new PlainCube(
                    now.lines().stream().filter(line -> line.load() != load).toList(), now.groups()));
            api().warehouse().deleteRequest(deletable.get(load), false, false);
            reached.set(states.size() - 1);
            // The next run brings it back.
            states.add(now);
            deletable.put(load, api().staging().run("facts", false).get(0).id());
        } else if (choice < 8) {
            Map<String, String> groups = new HashMap<>(now.groups());
            String material = material(random);
            groups.put(material, "G" + random.nextInt(3));
            states.add(new PlainCube(now.lines(), groups));
            activate("matnr", "MATNR,MATKL", material + "," + groups.get(material));
        } else {
            api().reporting().compress("facts", null, false);
            deletable.clear();
            if (choice == 9 && warehouse.count("public.facts WHERE calmonth = '202603'") > 0) {
                api().reporting().archive("facts", List.of("CALMONTH=202603"));
            }
        }
        reached.set(states.size() - 1);
    }

    private static PlainCube.Line line(Random random, long load) {
        return new PlainCube.Line(
                load,
                random.nextBoolean() ? "A" : "B",
                material(random),
                PlainCube.FIRST_DAY.plusDays(random.nextInt(PlainCube.DAYS)),
                random.nextInt(4) == 0 ? "USD" : "EUR",
                random.nextInt(2001) - 1000,
                random.nextInt(5) - 2);
    }

    private static String material(Random random) {
        return "000" + (1 + random.nextInt(5));
    }

    private static PlainCube.Question question(Random random) {
        List<String> figures = some(random, new TreeSet<>(PlainCube.FORMULAS.keySet()), 1);
        boolean hasStock = figures.contains("HELD");
        // A stock over DAY is refused by CALMONTH.
        List<String> by = some(random, PlainCube.CHARACTERISTICS, 0).stream()
                .filter(name -> !hasStock || !name.startsWith("CALMONTH"))
                .toList();
        LocalDate from = hasStock || random.nextInt(3) == 0
                ? PlainCube.FIRST_DAY.plusDays(random.nextInt(PlainCube.DAYS) - 1)
                : null;
        return new PlainCube.Question(
                by,
                figures,
                random.nextInt(4) == 0 ? "G" + random.nextInt(3) : null,
                from,
                from == null ? null : from.plusDays(random.nextInt(8)));
    }

    private static List<String> some(Random random, Collection<String> all, int least) {
        List<String> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, least + random.nextInt(3));
    }
}
