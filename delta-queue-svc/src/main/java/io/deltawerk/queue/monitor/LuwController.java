package io.deltawerk.queue.monitor;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import io.deltawerk.client.queue.Luw;
import io.deltawerk.client.queue.Posted;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.kafka.TopicPeek;
import io.deltawerk.platform.kafka.TopicScanner;
import io.deltawerk.platform.version.Version;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.platform.web.Records;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.queue.SourceSystem;
import io.deltawerk.queue.collection.LuwTable;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Luws;
import io.deltawerk.schemas.delta.Topics;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Looks into the LUWs of a delta queue (RSA7). Those of collective runs are in a table; direct ones only in Kafka. */
@RestController
@RequestMapping("/api/v1/queue/datasources/{dataSource}")
final class LuwController {
    private static final int PER_PAGE = 25;
    private static final int OFFSETS_PER_LANE = 8;

    private static final Pattern NAME =
            Pattern.compile(Luws.COLLECTIVE + "(\\d{1,18})|" + Luws.DIRECT + "(\\d{1,4})-(\\d{1,18})");

    private final QueueDatabase database;
    private final Catalog catalog;
    private final SourceSystem source;
    private final Broker broker;

    LuwController(QueueDatabase database, Catalog catalog, SourceSystem source, Broker broker) {
        this.database = database;
        this.catalog = catalog;
        this.source = source;
        this.broker = broker;
    }

    @Operation(summary = "List the LUWs of collective runs, newest first. 'page' is the 'next' of the page before")
    @GetMapping("/collective-luws")
    Luw.Page collective(@PathVariable String dataSource, @RequestParam(defaultValue = Paging.NO_END) long page) {
        List<LuwTable.Entry> found =
                database.inTransaction(tx -> LuwTable.newest(tx, exact(dataSource), page, PER_PAGE + 1));
        return new Luw.Page(
                found.stream()
                        .limit(PER_PAGE)
                        .map(each -> new Luw(Luws.collective(each.id()), each.collectedAt(), each.postings()))
                        .toList(),
                found.size() > PER_PAGE ? Long.toString(found.get(PER_PAGE - 1).id()) : null);
    }

    @Operation(
            summary = "List the direct LUWs among the newest records of each lane. A page may be empty before the end")
    @GetMapping("/direct-luws")
    Luw.Page direct(@PathVariable String dataSource, @RequestParam(defaultValue = "") List<Long> page) {
        return broker.peek(Topics.delta(exact(dataSource)))
                .map(peek -> {
                    List<Long> before = page.size() == peek.topic().lanes() ? page : peek.end();
                    List<TopicScanner.Range> ranges = IntStream.range(0, before.size())
                            .mapToObj(lane ->
                                    new TopicScanner.Range(lane, before.get(lane) - OFFSETS_PER_LANE, before.get(lane)))
                            .toList();
                    return new Luw.Page(
                            peek.read(ranges).stream()
                                    .map(entry -> Heading.ofRecord(entry.value()))
                                    .filter(head -> head.luw().startsWith(Luws.DIRECT))
                                    .map(head ->
                                            new Luw(head.luw(), head.first().time(), 1))
                                    .sorted(Comparator.comparing(Luw::at).reversed())
                                    .toList(),
                            ranges.stream()
                                            .allMatch(range ->
                                                    range.from() <= peek.start().get(range.partition()))
                                    ? null
                                    : ranges.stream()
                                            .map(range -> Long.toString(range.from()))
                                            .collect(joining(",")));
                })
                .orElse(new Luw.Page(List.of(), null));
    }

    @Operation(summary = "Read a page of a LUW's postings, lane after lane")
    @GetMapping("/luws/{luw}")
    List<Posted> postings(
            @PathVariable String dataSource, @PathVariable String luw, @RequestParam(defaultValue = "0") long skip) {
        Version version = source.version(dataSource);
        String name = version.dataSource().name();
        Matcher parts = NAME.matcher(luw);
        LuwCodec codec = version.codec();
        List<EncodedDelta> found = broker.peek(Topics.delta(name))
                .filter(peek -> parts.matches())
                .map(peek -> parts.group(1) == null
                        ? ofDirect(peek, Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3)))
                                .map(codec::split)
                                .orElse(List.of())
                        : ofCollective(peek, name, Long.parseLong(parts.group(1)), Math.max(0, skip), codec))
                .orElse(List.of());
        if (found.isEmpty() && skip <= 0) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    "Cannot find the LUW '%s' in the delta queue of %s. Retention may have removed it."
                            .formatted(luw, name));
        }
        return found.stream()
                .map(delta -> Records.of(version.dataSource(), codec.decode(delta)))
                .toList();
    }

    @Operation(
            summary =
                    "Name the LUW of each of these postings, which have entered the delta queue; empty once it is gone")
    @GetMapping("/lanes/{lane}/luws")
    List<String> luwsOf(@PathVariable String dataSource, @PathVariable int lane, @RequestParam List<Long> number) {
        String name = exact(dataSource);
        Supplier<Optional<TopicPeek>> peek = Suppliers.memoize(() -> broker.peek(Topics.delta(name))
                .filter(each -> lane >= 0 && lane < each.topic().lanes()));
        Supplier<LuwCodec> codec = Suppliers.memoize(() -> source.version(name).codec());
        Supplier<Long> oldestKept = Suppliers.memoize(() -> peek.get()
                .flatMap(each -> each.first(lane, 0))
                .map(entry -> Heading.ofRecord(entry.value()).first().number())
                .orElse(Long.MAX_VALUE));
        Map<LuwTable.Part, Set<Long>> read = new HashMap<>();
        BiPredicate<LuwTable.Part, Long> holds = (part, wanted) -> part.isGapless()
                || read.computeIfAbsent(
                                part,
                                unused -> peek.get().stream()
                                        .flatMap(each -> deltasOf(each, part, codec.get()))
                                        .map(EncodedDelta::number)
                                        .collect(Collectors.toSet()))
                        .contains(wanted);
        return number.stream()
                .map(wanted -> {
                    List<LuwTable.Part> candidates =
                            database.inTransaction(tx -> LuwTable.spanning(tx, name, lane, wanted));
                    return candidates.stream()
                            .filter(part -> holds.test(part, wanted))
                            .map(part -> Luws.collective(part.luw()))
                            .findFirst()
                            .orElseGet(() -> candidates.isEmpty() && wanted >= oldestKept.get()
                                    ? Luws.direct(lane, wanted)
                                    : "");
                })
                .toList();
    }

    /** A switch drains the old path, so whatever lies before a direct LUW has lower numbers. */
    private static Optional<byte[]> ofDirect(TopicPeek peek, int lane, long number) {
        return Optional.of(lane)
                .filter(wanted -> wanted < peek.topic().lanes())
                .flatMap(wanted -> peek.last(
                        lane,
                        0,
                        entry -> Heading.ofRecord(entry.value()).first().number() <= number))
                .map(TopicPeek.Entry::value)
                .filter(record -> Heading.ofRecord(record).luw().equals(Luws.direct(lane, number)));
    }

    private List<EncodedDelta> ofCollective(TopicPeek peek, String dataSource, long id, long skip, LuwCodec codec) {
        List<EncodedDelta> page = new ArrayList<>();
        long toSkip = skip;
        for (LuwTable.Part part : database.inTransaction(tx -> LuwTable.parts(tx, dataSource, id))) {
            if (toSkip < part.postings() && page.size() < PER_PAGE) {
                deltasOf(peek, part, codec)
                        .skip(toSkip)
                        .limit(PER_PAGE - page.size())
                        .forEach(page::add);
            }
            toSkip = Math.max(0, toSkip - part.postings());
        }
        return page;
    }

    private static Stream<EncodedDelta> deltasOf(TopicPeek peek, LuwTable.Part part, LuwCodec codec) {
        return peek.read(List.of(new TopicScanner.Range(part.lane(), part.fromOffset(), part.toOffset()))).stream()
                .flatMap(entry -> codec.split(entry.value()).stream());
    }

    private String exact(String dataSource) {
        return catalog.dataSource(dataSource).name();
    }
}
