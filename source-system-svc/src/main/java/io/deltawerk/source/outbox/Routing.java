package io.deltawerk.source.outbox;

import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Luws;
import io.deltawerk.schemas.delta.Topics;
import io.deltawerk.schemas.delta.Update;
import io.deltawerk.source.tables.InstalledApplication;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which Kafka records parcels become: this is where the three update modes part. */
final class Routing {
    /** A record, and how many postings it holds. */
    record Outgoing(String topic, int partition, int postings, byte[] value) {}

    private record Place(String topic, int partition) {}

    private final InstalledApplication application;
    private final Set<String> dataSources;
    private int nextUpdatePartition;

    Routing(InstalledApplication application) {
        this.application = application;
        this.dataSources = application.application().dataSources().stream()
                .map(DataSource::name)
                .collect(Collectors.toSet());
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
                    case UNSERIALIZED_V3 -> {
                        Update images = withoutStatistics(update);
                        if (!images.parts().isEmpty()) {
                            records.computeIfAbsent(new Place(updateQueue, deal()), open)
                                    .add(images);
                        }
                    }
                }
            }
        }
        records.values().forEach(Batcher::flush);
    }

    private static Outgoing ownLuw(Update.Part part) {
        EncodedDelta delta = part.delta();
        byte[] record = LuwCodec.join(part.schemaId(), Luws.direct(delta.lane(), delta.number()), List.of(delta));
        return new Outgoing(Topics.delta(part.name()), delta.lane(), 1, record);
    }

    /** Partitions take turns, so that two changes of one document can overtake each other, as in SAP. */
    private int deal() {
        nextUpdatePartition = (nextUpdatePartition + 1) % application.laneCount();
        return nextUpdatePartition;
    }

    /** V2 passes its parcels on as they are. */
    private Update withoutStatistics(Update update) {
        List<Update.Part> images = new ArrayList<>(update.parts());
        images.removeIf(part -> !dataSources.contains(part.name()));
        return new Update(update.document(), images);
    }
}
