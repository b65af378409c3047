package io.deltawerk.queue.subscription;

import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.SourceApi;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.request.RequestReader;
import io.deltawerk.platform.version.Version;
import io.deltawerk.platform.web.ImageReply;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.queue.SourceSystem;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** A request as rows, for subscribers that read it over REST: lane after lane, each in posting order. */
@Component
final class ImageRows {
    private final QueueDatabase database;
    private final Broker broker;
    private final SourceApi source;
    private final Catalog catalog;

    ImageRows(QueueDatabase database, Broker broker, SourceSystem source, Catalog catalog) {
        this.database = database;
        this.broker = broker;
        this.source = source.api();
        this.catalog = catalog;
    }

    /** All images have the DataSource's present fields. Those that are older than a field have it empty. */
    void send(long id, HttpServletResponse response) throws IOException {
        QueueRequest request =
                database.inTransaction(tx -> RequestTable.get(tx, id)).request();
        if (request.subscriber().equals(Subscription.WAREHOUSE)) {
            throw Start.reservedName();
        }
        if (request.kind().bringsRows() && request.setup() == null) {
            throw Refusal.conflict(
                    "Cannot read request %d: its setup table is not there. Ask for a new request.".formatted(id));
        }
        DataSource shipped = catalog.dataSource(request.dataSource());
        LuwCodec codec =
                Version.of(shipped, source.history(shipped.name()).changes()).codec();
        RequestReader reader = new RequestReader(broker, source, shipped, codec, request, request.inits());
        ImageReply.send(response, codec.structure(), id, deltas -> {
            List<RequestReader.LaneEnd> ends = IntStream.range(0, reader.lanes())
                    .mapToObj(lane -> reader.read(lane, delta -> deltas.accept(codec.decode(delta))))
                    .toList();
            database.run(tx -> RequestTable.reach(tx, id, reader.position(ends)));
        });
    }
}
