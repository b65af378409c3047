package io.deltawerk.queue.collection;

import io.deltawerk.client.source.ApplicationState;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.History;
import io.deltawerk.platform.kafka.Handover;
import io.deltawerk.platform.kafka.Topic;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.Topics;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** What collective runs have done, as the database holds it. */
@Component
public final class Ledger {
    private final Clock clock;

    /** A booking whose Kafka transaction may or may not have been committed. */
    record Unsettled(Handover.Receipt receipt, Booking booking) {}

    private record Mark(long epoch, Cut cut) {}

    /** A number of LUWs, and the postings in them. */
    public record Volume(long luws, long postings) {}

    Ledger(Clock clock) {
        this.clock = clock;
    }

    /** How many postings wait for a collective run in one of an application's two topics. */
    public long waiting(Transaction tx, ApplicationState state, String topic) {
        long collected = bookmark(tx, topic).map(Bookmark::postings).orElse(0L);
        return Math.max(0, state.sent().getOrDefault(topic, 0L) - collected);
    }

    /** In both of them. */
    public long waiting(Transaction tx, ApplicationState state) {
        return waiting(tx, state, Topics.extraction(state.application()))
                + waiting(tx, state, Topics.update(state.application()));
    }

    /** All that collective runs have ever put into a delta queue. */
    public Volume delivered(Transaction tx, String dataSource) {
        return tx.sql("SELECT luws, postings FROM delivered WHERE datasource = ?")
                .param(dataSource)
                .query(Volume.class)
                .optional()
                .orElse(new Volume(0, 0));
    }

    /** The LUWs of collective runs that hold postings after the cut, and those postings. An init may cut a LUW. */
    public Volume after(Transaction tx, String dataSource, Cut cut) {
        // Walks back only to the newest LUW that lies within the cut, so the cost follows the backlog.
        return tx.sql("""
                        WITH measured AS NOT MATERIALIZED (
                            SELECT id, postings, (SELECT sum(greatest(last - cut, 0))
                                                  FROM unnest(last_numbers, ?::bigint[]) AS lane (last, cut)) AS beyond
                            FROM luw WHERE datasource = ?)
                        SELECT count(*) AS luws, coalesce(sum(least(postings, beyond)), 0) AS postings FROM measured
                        WHERE id > coalesce((SELECT id FROM measured WHERE beyond = 0 ORDER BY id DESC LIMIT 1), 0)
                        """)
                .params(Sql.array(cut.numbers()), dataSource)
                .query(Volume.class)
                .single();
    }

    /** Forgets the LUWs from before a time that all these subscribers have passed. */
    public void forget(Transaction tx, String dataSource, Instant before, List<Long> lowestCut) {
        tx.sql("""
                DELETE FROM luw
                WHERE datasource = ? AND collected_at < ?
                  AND NOT EXISTS (SELECT FROM unnest(last_numbers, ?::bigint[]) AS lane (last, cut) WHERE last > cut)
                """)
                .params(dataSource, Sql.timestamp(before), Sql.array(lowestCut))
                .update();
    }

    void removeAll(Transaction tx, Application application) {
        String[] dataSources =
                application.dataSources().stream().map(DataSource::name).toArray(String[]::new);
        tx.sql("DELETE FROM collected WHERE topic = ANY (?)")
                .param(application.topics().toArray(String[]::new))
                .update();
        tx.sql("DELETE FROM collective_receipt WHERE application = ?")
                .param(application.id())
                .update();
        tx.sql("DELETE FROM luw WHERE datasource = ANY (?)").param(dataSources).update();
        tx.sql("DELETE FROM collected_cut WHERE datasource = ANY (?)")
                .param(dataSources)
                .update();
        tx.sql("DELETE FROM schedule WHERE application = ?")
                .param(application.id())
                .update();
        tx.sql("DELETE FROM delivered WHERE datasource = ANY (?)")
                .param(dataSources)
                .update();
    }

    /** Where the next collective run begins to read. */
    public Bookmark place(Transaction tx, String topic, int lanes) {
        return bookmark(tx, topic)
                .orElseGet(() -> Bookmark.at(new Topic(topic, "", lanes), Collections.nCopies(lanes, 0L)));
    }

    Optional<Bookmark> bookmark(Transaction tx, String topic) {
        return tx.sql("SELECT * FROM collected WHERE topic = ?")
                .param(topic)
                .query((row, n) -> new Bookmark(
                        topic,
                        row.getString("topic_id"),
                        Sql.longs(row, "offsets"),
                        Sql.longs(row, "taken"),
                        row.getLong("postings")))
                .optional();
    }

    void store(Transaction tx, Bookmark bookmark) {
        tx.defer(
                """
                INSERT INTO collected VALUES (?, ?, ?, ?, ?) ON CONFLICT (topic) DO UPDATE
                SET (topic_id, offsets, taken, postings) = (excluded.topic_id, excluded.offsets, excluded.taken,
                    excluded.postings)
                """,
                bookmark.topic(),
                bookmark.topicId(),
                Sql.array(bookmark.offsets()),
                Sql.array(bookmark.taken()),
                bookmark.postings());
    }

    void storeCut(Transaction tx, String dataSource, long epoch, Cut cut) {
        tx.defer(
                "INSERT INTO collected_cut VALUES (?, ?, ?) ON CONFLICT (datasource) DO UPDATE "
                        + "SET epoch = excluded.epoch, cut = excluded.cut",
                dataSource,
                epoch,
                Sql.array(cut.numbers()));
    }

    /** The postings that collective runs have brought into a delta topic, unless a restore has undone some. */
    public Optional<Cut> collectedCut(Transaction tx, String dataSource, History history) {
        return tx.sql("SELECT * FROM collected_cut WHERE datasource = ?")
                .param(dataSource)
                .query((row, n) -> new Mark(row.getLong("epoch"), new Cut(Sql.longs(row, "cut"))))
                .optional()
                .filter(mark -> history.holds(mark.epoch(), mark.cut()))
                .map(Mark::cut);
    }

    long nextLuw(Transaction tx) {
        return tx.sql("SELECT nextval('luw_id')").query(Long.class).single();
    }

    void store(Transaction tx, String application, Unsettled unsettled) {
        Handover.Receipt receipt = unsettled.receipt();
        tx.sql("INSERT INTO collective_receipt VALUES (?, ?, ?, ?, ?, ?)")
                .params(
                        application,
                        receipt.topic(),
                        receipt.partition(),
                        receipt.offset(),
                        unsettled.booking().luw())
                .param(JsonMapper.shared().writeValueAsString(unsettled.booking()))
                .update();
    }

    Optional<Unsettled> unsettled(Transaction tx, String application) {
        // The lock waits for a predecessor whose commit of the receipt is still under way.
        tx.execute("LOCK collective_receipt IN SHARE MODE");
        return tx.sql("SELECT * FROM collective_receipt WHERE application = ?")
                .param(application)
                .query((row, n) -> new Unsettled(
                        Handover.Receipt.of(row),
                        JsonMapper.shared().readValue(row.getString("booking"), Booking.class)))
                .optional();
    }

    void settle(Transaction tx, Booking booking, boolean committed) {
        if (tx.sql("DELETE FROM collective_receipt WHERE luw = ?")
                                .param(booking.luw())
                                .update()
                        == 0
                || !committed) {
            return;
        }
        store(tx, booking.bookmark());
        for (Booking.Share share : booking.shares()) {
            LuwTable.add(tx, booking.luw(), share, booking.bookmark().offsets().size(), clock.instant());
            tx.sql("""
                    INSERT INTO delivered VALUES (?, 1, ?)
                    ON CONFLICT (datasource) DO UPDATE
                    SET luws = delivered.luws + 1, postings = delivered.postings + excluded.postings
                    """).params(share.dataSource(), share.postings()).update();
        }
    }
}
