package io.deltawerk.client.warehouse;

import io.deltawerk.client.Station;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The data flow at one moment. */
public record Overview(Instant at, List<Station> stations, List<Leg> legs) {
    /**
     * The way from one input into a target.
     *
     * @param name that of its station
     * @param input the name of another leg; null for the PSA
     * @param application null for rows from another source than the landscape's own
     * @param lagSeconds the age of the oldest posting on its way to the target; null if some wait and no age is known
     */
    public record Leg(
            String name,
            String target,
            @Nullable String input,
            String dataSource,
            @Nullable String application,
            @Nullable String source,
            boolean realtime,
            @Nullable Double lagSeconds) {}
}
