package io.deltawerk.loader.realtime;

import static java.util.stream.Collectors.joining;

import io.deltawerk.platform.request.RequestFollower;
import java.util.List;

/** Reports posting numbers that stay missing. Under unserialized V3, one that is missing for a moment is normal. */
final class GapWatch {
    private final Daemon daemon;
    private List<String> missingBefore = List.of();

    GapWatch(Daemon daemon) {
        this.daemon = daemon;
    }

    /** Reports those that were missing at the last call too. */
    void check(RequestFollower follower) {
        List<String> missing = follower.missing();
        String lasting = missing.stream().filter(missingBefore::contains).collect(joining(", "));
        daemon.heldBy(
                lasting.isEmpty()
                        ? null
                        : ("Later postings are held until these arrive: %s. If status shows them nowhere, "
                                        + "run a load, which looks for them.")
                                .formatted(lasting));
        missingBefore = missing;
    }
}
