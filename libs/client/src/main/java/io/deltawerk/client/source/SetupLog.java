package io.deltawerk.client.source;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A setup table, and how far its filling has come (NPRT).
 *
 * @param owner {@link #APPLICATION}, or whom it was filled for
 * @param endedAt null while it is filled, or after that was interrupted
 * @param filled the lanes that are complete, in order
 */
public record SetupLog(
        long id,
        String dataSource,
        String owner,
        SetupOrder selection,
        int version,
        int lanes,
        Instant startedAt,
        @Nullable Instant endedAt,
        List<Lane> filled) {
    /** The owner of the setup tables that users fill. They stay until they are deleted, and serve any init. */
    public static final String APPLICATION = "application";

    /** {@code number} is that of the lane's last posting in it. */
    public record Lane(int lane, long number, long rows, Instant startedAt, Instant endedAt) {}

    public long rows() {
        return filled.stream().mapToLong(Lane::rows).sum();
    }

    /** It must be complete. */
    public Setup toSetup() {
        return new Setup(
                id,
                dataSource,
                version,
                new Cut(filled.stream().map(Lane::number).toList()),
                rows(),
                owner.equals(APPLICATION));
    }
}
