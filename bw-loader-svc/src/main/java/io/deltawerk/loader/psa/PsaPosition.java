package io.deltawerk.loader.psa;

import io.deltawerk.client.queue.Position;
import io.deltawerk.client.source.Cut;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How far the PSA has read a delta queue. The loader relies on this, not on what the queue was told.
 *
 * @param repeatFrom where its last request started
 */
public record PsaPosition(Position position, Position repeatFrom) {
    /** Empty until the init. */
    public static Optional<PsaPosition> of(Transaction tx, String dataSource) {
        return tx.sql("SELECT position FROM psa_position WHERE datasource = ?")
                .param(dataSource)
                .query((row, n) -> Json.read(row, "position", PsaPosition.class))
                .optional();
    }

    public Cut cut() {
        return position.cut();
    }

    /** Real time reads uncommitted records too, so a repeat can end before it. A cut never goes back. */
    Position orFurther(Position read) {
        return read.at(
                new Cut(IntStream.range(0, cut().lanes())
                        .mapToObj(lane -> Math.max(read.cut().number(lane), cut().number(lane)))
                        .toList()),
                read.epoch());
    }

    /** Counts how often someone has held the DataSource's targets. */
    public static long turn(Transaction tx, String dataSource) {
        return tx.sql("SELECT turn FROM psa_position WHERE datasource = ?")
                .param(dataSource)
                .query(Long.class)
                .single();
    }

    /** Stores nothing, and says so, if someone has held the targets since that turn, or the database was restored. */
    public boolean storeInTurn(Transaction tx, String dataSource, long turn, PsaPosition last) {
        return tx.sql("UPDATE psa_position SET position = ? WHERE datasource = ? AND turn = ? AND position = ?")
                        .params(Json.of(this), dataSource, turn, Json.of(last))
                        .update()
                == 1;
    }

    /** Also fences a loader that slept while another moved the PSA on. */
    void replace(Transaction tx, String dataSource, Optional<PsaPosition> last) {
        tx.sql("SELECT FROM psa_position WHERE datasource = ? FOR UPDATE")
                .param(dataSource)
                .query(row -> {});
        if (!of(tx, dataSource).equals(last)) {
            throw Refusal.conflict("Cannot store the request: another loader has moved the PSA on meanwhile.");
        }
        tx.defer(
                "INSERT INTO psa_position VALUES (?, ?) ON CONFLICT (datasource) DO UPDATE SET "
                        + "position = excluded.position",
                dataSource,
                Json.of(this));
    }
}
