package io.deltawerk.source.outbox;

import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.platform.sql.Packages;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.delta.Update;
import java.util.ArrayList;
import java.util.List;

/** Postings of one update mode that wait in the database, as one row. */
public record Parcel(UpdateMode mode, int postings, byte[] stored) {
    /** As many parcels as these updates need, in order. */
    public static List<Parcel> of(UpdateMode mode, List<Update> updates) {
        List<Parcel> parcels = new ArrayList<>();
        Batcher<Update> batcher = Batcher.ofUpdates(
                some -> parcels.add(new Parcel(mode, some.size(), Packages.pack(UpdateCodec.encode(some)))));
        updates.forEach(batcher::add);
        batcher.flush();
        return parcels;
    }

    public List<Update> updates() {
        return UpdateCodec.decode(Packages.unpack(stored));
    }
}
