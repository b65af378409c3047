package io.deltawerk.cli.options;

import io.deltawerk.client.queue.RequestKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What a request delivers, for {@code load} and {@code extract}. */
public final class RequestOptions {
    /** As a group, these exclude each other. */
    static final class Kind {
        @Option(names = "--init", description = "Delivers the rows as they are now. Their deltas start after it.")
        boolean init;

        @Option(names = "--init-without-data", description = "Delivers no rows. Their deltas start now.")
        boolean withoutData;

        @Option(names = "--full", description = "Delivers the rows as they are now, and starts no delta.")
        boolean full;

        @Option(names = "--repair", description = "Delivers the rows as they are now, in place of those that are held.")
        boolean repair;

        @Option(names = "--repeat", description = "Delivers the last request again, and what is new.")
        boolean repeat;
    }

    @ArgGroup
    Kind wanted = new Kind();

    @Option(names = "--where", paramLabel = "CONDITION", description = QueryOptions.WHERE)
    List<String> where = new ArrayList<>();

    @Option(
            names = "--request",
            paramLabel = "ID",
            converter = Converters.Count.class,
            description = "With --repeat: starts at this request, and not at the last.")
    @Nullable
    Long request;

    /** Null asks for an init the first time, and a delta after that. */
    public @Nullable RequestKind kind() {
        if (wanted.init || wanted.withoutData) {
            return wanted.init ? RequestKind.INIT : RequestKind.INIT_WITHOUT_DATA;
        }
        if (wanted.full || wanted.repair) {
            return wanted.full ? RequestKind.FULL : RequestKind.REPAIR;
        }
        return wanted.repeat ? RequestKind.REPEAT : null;
    }

    public List<String> where() {
        return where;
    }

    public @Nullable Long request() {
        return request;
    }
}
