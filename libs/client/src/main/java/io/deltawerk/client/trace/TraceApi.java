package io.deltawerk.client.trace;

import io.deltawerk.client.http.Http;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Following documents, and searching the metadata. */
public final class TraceApi {
    private final Http http;

    public TraceApi(Http http) {
        this.http = http;
    }

    public DocumentTrace trace(String application, String document) {
        return http.get("/warehouse/traces/%s", application)
                .with("document", document)
                .as(DocumentTrace.class);
    }

    /** The best first. Without a text, the last changed first. */
    public List<Found> search(String text, @Nullable String type, @Nullable Long changedWithinSeconds, long limit) {
        return http.get("/warehouse/metadata")
                .with("text", text)
                .with("type", type)
                .with("changedWithinSeconds", changedWithinSeconds)
                .with("limit", limit)
                .asListOf(Found.class);
    }

    /** Of an object, or of a field as {@code OBJECT.FIELD}. The type is needed only where two share the name. */
    public Lineage lineage(String name, @Nullable String type) {
        return http.get("/warehouse/lineage")
                .with("name", name)
                .with("type", type)
                .as(Lineage.class);
    }
}
