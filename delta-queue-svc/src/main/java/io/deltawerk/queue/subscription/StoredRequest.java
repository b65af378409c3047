package io.deltawerk.queue.subscription;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.queue.Position;
import io.deltawerk.client.queue.QueueRequest;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request, and what became of it.
 *
 * @param reached where reading it ended, once that is known
 * @param hadSetup whether it delivered a setup table, which may be gone by now
 */
public record StoredRequest(
        QueueRequest request,
        @Nullable Position reached,
        @Nullable Instant confirmedAt,
        boolean hadSetup) {

    public boolean isConfirmed() {
        return confirmedAt != null;
    }

    /** The subscriber's position after this request: it moves only with the confirmation. */
    public Position position() {
        return isConfirmed() ? requireNonNull(reached) : request.from();
    }
}
