package io.deltawerk.source.outbox;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Topics;
import io.deltawerk.schemas.delta.Update;
import io.deltawerk.source.extraction.Extractor;
import io.deltawerk.source.tables.InstalledApplication;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Which Kafka records parcels become: this is where the three update modes part. */
final class Routing {
    /** A record, and how many postings it holds. */
    record Outgoing(String topic, int partition, int postings, byte[] value) {}

    private record Place(String topic, int partition) {}

    private final InstalledApplication application;
    private final Map<Integer, Extractor> extractorsBySchema = new HashMap<>();
    private int nextUpdatePartition;

    Routing(InstalledApplication application) {
        this.application = application;
        application
                .extractors()
                .forEach(extractor -> extractorsBySchema.put(extractor.codec().schemaId(), extractor));
    }

    /** Postings that wait for a collective run share records, however many commits they came from. */
    void route(List<Parcel> parcels, Consumer<Outgoing> out) {
        String extractionQueue = Topics.extraction(application.id());
        String updateQueue = Topics.update(application.id());
        Map<Place, Batcher<Update>> records = new HashMap<>();
        Function<Place, Batcher<Update>> open = place -> Batcher.ofUpdates(some ->
                out.accept(new Outgoing(place.topic(), place.partition(), some.size(), UpdateCodec.encode(some))));
        for (Parcel parcel : parcels) {
            for (Update update : parcel.updates()) {
                switch (parcel.mode()) {
                    case DIRECT -> update.parts().forEach(part -> out.accept(ownLuw(part)));
                    case QUEUED ->
                        records.computeIfAbsent(new Place(extractionQueue, update.lane()), open)
                                .add(update);
                    case UNSERIALIZED_V3 ->
                        records.computeIfAbsent(new Place(updateQueue, deal()), open)
                                .add(withoutStatistics(update));
                }
            }
        }
        records.values().forEach(Batcher::flush);
    }

    private Outgoing ownLuw(Update.Part part) {
        Extractor extractor = requireNonNull(extractorsBySchema.get(part.schemaId()));
        EncodedDelta delta = part.delta();
        byte[] record = extractor.codec().join("direct-" + delta.lane() + "-" + delta.number(), List.of(delta));
        return new Outgoing(Topics.delta(extractor.dataSource().name()), delta.lane(), 1, record);
    }

    /** Partitions take turns, so that two changes of one document can overtake each other, as in SAP. */
    private int deal() {
        nextUpdatePartition = (nextUpdatePartition + 1) % application.laneCount();
        return nextUpdatePartition;
    }

    /** V2 passes its parcels on as they are. */
    private Update withoutStatistics(Update update) {
        List<Update.Part> images = new ArrayList<>(update.parts());
        images.removeIf(part -> !extractorsBySchema.containsKey(part.schemaId()));
        return new Update(update.document(), images);
    }
}
