package io.deltawerk.client;

import com.fasterxml.jackson.annotation.JsonValue;
import io.deltawerk.client.source.UpdateMode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One place where postings can wait, or where something needs attention.
 *
 * @param name the application, DataSource, target or chain
 * @param postings how many wait there; for a target, how many it has yet to take from its input
 * @param luws in a delta queue, how many LUWs those postings make
 * @param note what needs attention, with the command that sees to it
 * @param failed whether the note tells of something that does not mend itself by loading on
 * @param passed how many postings have ever gone on from here, where that is counted
 * @param oldest when the oldest that waits was posted
 */
public record Station(
        Kind station,
        String name,
        @Nullable UpdateMode mode,
        @Nullable String subscriber,
        long postings,
        @Nullable Long luws,
        @Nullable String note,
        boolean failed,
        @Nullable Long passed,
        @Nullable Instant oldest) {
    public enum Kind {
        V2_UPDATE("V2 update"),
        OUTBOX("outbox"),
        EXTRACTION_QUEUE("extraction queue"),
        UPDATE_QUEUE("update queue"),
        DELTA_QUEUE("delta queue"),
        OUTLET("outlet"),
        PSA("PSA"),
        DSO("DSO"),
        CUBE("cube"),
        ERROR_STACK("error stack"),
        MASTER_DATA("master data"),
        DESTINATION("destination"),
        ACCELERATOR("accelerator"),
        CHAIN("chain"),
        SERVICE("service");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        @JsonValue
        @Override
        public String toString() {
            return label;
        }
    }

    public static Station of(Kind kind, String name, long postings, @Nullable String note) {
        return new Station(kind, name, null, null, postings, null, note, false, null, null);
    }

    /** One that has only something to say. */
    public static Station notice(Kind kind, String name, String note) {
        return of(kind, name, 0, note);
    }

    public Station in(@Nullable UpdateMode itsMode, @Nullable String itsSubscriber, @Nullable Long itsLuws) {
        return new Station(station, name, itsMode, itsSubscriber, postings, itsLuws, note, failed, passed, oldest);
    }

    public Station failing(boolean does) {
        return new Station(station, name, mode, subscriber, postings, luws, note, does, passed, oldest);
    }

    public Station flowing(long postingsPassed, @Nullable Instant oldestPosting) {
        return new Station(
                station, name, mode, subscriber, postings, luws, note, failed, postingsPassed, oldestPosting);
    }
}
