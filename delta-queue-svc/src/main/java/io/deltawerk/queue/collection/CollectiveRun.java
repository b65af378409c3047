package io.deltawerk.queue.collection;

import io.deltawerk.platform.kafka.Handover;
import io.deltawerk.platform.kafka.TopicScanner;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.schemas.delta.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run over one topic: it bundles its postings into LUWs, each one Kafka transaction. See {@link Handover}. */
final class CollectiveRun {
    private final QueueDatabase database;
    private final Ledger ledger;
    private final Handover handover;
    private final Application application;

    private final Bookmark start;
    private final List<Long> offsets;
    private final List<Long> taken;
    private final List<Booking> bookings = new ArrayList<>();
    private long postings;
    private @Nullable Bundle bundle;

    CollectiveRun(QueueDatabase database, Ledger ledger, Handover handover, Application application, Bookmark start) {

        this.database = database;
        this.ledger = ledger;
        this.handover = handover;
        this.application = application;

        this.start = start;
        this.offsets = new ArrayList<>(start.offsets());
        this.taken = new ArrayList<>(start.taken());
    }

    /** Collects up to these offsets, and returns the LUWs that this made. */
    List<Booking> run(TopicScanner scanner, List<Long> end) {
        List<TopicScanner.Range> ranges = IntStream.range(0, end.size())
                .mapToObj(partition -> new TopicScanner.Range(partition, offsets.get(partition), end.get(partition)))
                .toList();
        scanner.scan(start.topic(), ranges, this::take);
        commit();
        return bookings;
    }

    Bookmark bookmark() {
        return new Bookmark(
                start.topic(), start.topicId(), List.copyOf(offsets), List.copyOf(taken), start.postings() + postings);
    }

    long postings() {
        return postings;
    }

    private void take(int partition, long offset, byte[] record) {
        List<Update> updates = UpdateCodec.decode(record);
        offsets.set(partition, offset);
        for (int i = taken.get(partition).intValue(); i < updates.size(); i++) {
            if (bundle == null) {
                bundle = new Bundle(database.inTransaction(ledger::nextLuw), offsets.size(), handover);
            }
            bundle.add(updates.get(i));
            postings++;
            if (bundle.isFull()) {
                taken.set(partition, i + 1L);
                commit();
            }
        }
        offsets.set(partition, offset + 1);
        taken.set(partition, 0L);
    }

    private void commit() {
        if (bundle == null) {
            return;
        }
        Booking booking = bundle.close(bookmark());
        bundle = null;
        Ledger.Unsettled unsettled = new Ledger.Unsettled(handover.prepare(), booking);
        database.run(tx -> ledger.store(tx, application.id(), unsettled));
        handover.commit();
        database.run(tx -> ledger.settle(tx, booking, true));
        bookings.add(booking);
    }
}
