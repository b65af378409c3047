package io.deltawerk.source.outbox;

import io.deltawerk.platform.kafka.Handover;
import io.deltawerk.source.SourceDatabase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a relay has sent in the open transaction of one Kafka writer. One thread uses it at a time. */
final class Consignment {
    private final Handover handover;
    private final List<Long> outboxIds = new ArrayList<>();
    private final Map<String, Long> postings = new HashMap<>();

    Consignment(Handover handover) {
        this.handover = handover;
    }

    Handover handover() {
        return handover;
    }

    List<Long> outboxIds() {
        return outboxIds;
    }

    /** Returns when Kafka holds the records. */
    void send(ParcelTable.Batch batch, Routing routing) {
        routing.route(batch.parcels(), record -> {
            handover.send(record.topic(), record.partition(), record.value());
            postings.merge(record.topic(), (long) record.postings(), Long::sum);
        });
        outboxIds.addAll(batch.ids());
        handover.awaitSent();
    }

    void commit(SourceDatabase database, String application) {
        Shipment shipment = new Shipment(
                handover.prepare(), outboxIds, List.copyOf(postings.keySet()), List.copyOf(postings.values()));
        database.run(tx -> shipment.store(tx, application));
        handover.commit();
        database.run(tx -> shipment.settle(tx, application, true));
    }
}
