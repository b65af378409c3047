package io.deltawerk.loader.psa;

import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.Setup;
import io.deltawerk.loader.request.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An init, full load or repair, ready to enter the PSA.
 *
 * @param where as the user gave it
 * @param setup null if it brings no rows
 * @param coverage what the warehouse holds with it
 * @param delivery the queue's request, if the delta goes on from this snapshot and not from the PSA's position
 * @param startsOver whether earlier posting numbers no longer count
 */
public record Snapshot(
        RequestKind kind,
        List<String> where,
        @Nullable Setup setup,
        Terms terms,
        Coverage coverage,
        @Nullable QueueRequest delivery,
        boolean startsOver) {}
