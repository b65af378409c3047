package io.deltawerk.loader.realtime;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.queue.Position;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.load.TargetTables;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.psa.PsaPosition;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.Packer;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One request into the PSA and one into each target, which grow batch by batch. A batch is one transaction through all
 * of them, so it becomes visible everywhere at once, and a crash leaves the requests closed and whole.
 */
final class OpenRequests {
    private final RequestLog log;
    private final TargetTables tables;
    private final String dataSource;
    private final LuwCodec codec;
    private final List<Target> targets;

    private final long turn;
    private final Map<String, Numbers> heldAtStart = new HashMap<>();
    private final Map<String, Long> ids = new HashMap<>();
    private Position start;
    private Position position;

    /** The caller holds the targets, and they have all that the PSA has. */
    OpenRequests(Transaction tx, RequestLog log, TargetTables tables, DataSource dataSource, List<Target> targets) {
        this.log = log;
        this.tables = tables;
        this.dataSource = dataSource.name();
        this.codec = LuwCodec.of(dataSource);
        this.targets = targets;
        start = PsaPosition.of(tx, dataSource.name()).orElseThrow().position();
        position = start;
        turn = PsaPosition.turn(tx, dataSource.name());
        targets.forEach(target ->
                heldAtStart.put(target.name(), Applied.of(tx, target.name()).numbers()));
    }

    Position start() {
        return start;
    }

    LuwCodec codec() {
        return codec;
    }

    /** False if someone else has had the targets meanwhile. After that, or a failure, these requests are closed. */
    boolean append(Transaction tx, List<EncodedDelta> deltas, Position reached) {
        if (!new PsaPosition(reached, start).storeInTurn(tx, dataSource, turn)) {
            return false;
        }
        if (ids.isEmpty()) {
            begin(tx);
        }
        Numbers batch = Numbers.between(position.cut(), reached.cut());
        Numbers all = Numbers.between(start.cut(), reached.cut());
        PackageTable packages = new PackageTable(tx);
        Map<String, Staged> staged = new HashMap<>();
        Function<String, PackageSink> sinkOf = name -> packages.of(id(name))
                .and(staged.computeIfAbsent(
                        name, unused -> new Staged(reached.cut().lanes())));

        Packer psa = new Packer(codec, sinkOf.apply(dataSource));
        deltas.forEach(psa::add);
        psa.flush();
        long images = deltas.stream().mapToLong(EncodedDelta::images).sum();

        for (Target target : targets) {
            Feed feed = requireNonNull(staged.get(target.input())).feed(batch);
            long written = tables.of(target).write(tx, id(target.name()), feed, sinkOf.apply(target.name()));
            log.extend(tx, id(target.name()), target.name(), new RequestLog.Done(all, feed.images(), written));
            new Applied(requireNonNull(heldAtStart.get(target.name())).plus(all), id(target.input()))
                    .store(tx, target.name());
        }
        log.extend(tx, id(dataSource), dataSource, new RequestLog.Done(all, images, images));
        packages.flush();
        position = reached;
        return true;
    }

    /** The next batch begins new requests. The stored ones are whole after every batch, so nothing is written. */
    void close() {
        Numbers held = Numbers.between(start.cut(), position.cut());
        heldAtStart.replaceAll((target, numbers) -> numbers.plus(held));
        ids.clear();
        start = position;
    }

    private void begin(Transaction tx) {
        ids.put(
                dataSource,
                log.begin(tx, new RequestLog.Plan(dataSource, dataSource, Request.Layer.PSA, RequestKind.DELTA, null)));
        for (Target target : targets) {
            ids.put(
                    target.name(),
                    log.begin(
                            tx,
                            new RequestLog.Plan(
                                    dataSource, target.name(), target.layer(), RequestKind.DELTA, id(target.input()))));
        }
    }

    private long id(String name) {
        return requireNonNull(ids.get(name));
    }
}
