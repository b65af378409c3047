package io.deltawerk.client.queue;

import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.SetupOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a subscriber asks for.
 *
 * @param kind null for an init the first time, and a delta after that
 * @param where the selection of an init or repair
 * @param request where a repeat starts, if not at the last request
 * @param from where to start, for a subscriber that stores its position with its data
 * @param upTo a cut that the request must not pass
 * @param rows for the loader, which stores its selections too: what the setup table is to hold
 */
public record RequestOrder(
        @Nullable RequestKind kind,
        @Nullable List<String> where,
        @Nullable Long request,
        @Nullable Position from,
        @Nullable Cut upTo,
        @Nullable SetupOrder rows) {
    public static RequestOrder of(@Nullable RequestKind kind, String... where) {
        return new RequestOrder(kind, List.of(where), null, null, null, null);
    }

    public static RequestOrder range(RequestKind kind, Position from, @Nullable Cut upTo) {
        return new RequestOrder(kind, null, null, from, upTo, null);
    }

    public List<String> conditions() {
        return where == null ? List.of() : List.copyOf(where);
    }
}
