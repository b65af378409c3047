package io.deltawerk.client.source;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An application's mode, and where its postings are inside the source system.
 *
 * @param switching whether a mode switch holds new postings back until the old path has drained
 * @param failedV2HoldsDelta whether a failed V2 update is of unserialized V3, so that images wait for its retry
 * @param v2Problem why the V2 update as a whole does not run, if it does not
 * @param relayProblem why the outbox does not reach Kafka, if it does not
 * @param sent how many postings have ever gone to each topic, by its name
 * @param handedOver by DataSource, a cut up to which all postings are in Kafka; empty while that is not certain
 * @param dataSources those that are active, or were ever customized
 */
public record ApplicationState(
        String application,
        UpdateMode mode,
        int lanes,
        boolean switching,
        long awaitingV2,
        long failedV2,
        boolean failedV2HoldsDelta,
        @Nullable String v2Problem,
        long inOutbox,
        @Nullable Instant oldestInOutbox,
        @Nullable String relayProblem,
        Map<String, Long> sent,
        long epoch,
        Map<String, Cut> handedOver,
        boolean hasArchive,
        List<String> dataSources) {}
