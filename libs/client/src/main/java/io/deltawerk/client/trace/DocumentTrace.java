package io.deltawerk.client.trace;

import io.deltawerk.client.Station;
import io.deltawerk.client.http.Coded;
import io.deltawerk.client.queue.Posted;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.warehouse.Request;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way of one document from its postings to the cubes. */
public record DocumentTrace(String application, String document, List<Through> dataSources, List<String> notes) {
    /**
     * What it sent through one DataSource.
     *
     * @param inSource how many of its rows the source system has now
     * @param postings oldest first
     */
    public record Through(String dataSource, long inSource, List<Step> postings, List<Holding> targets) {}

    /**
     * One posting; or the rows as an init, full load or repair has stated them.
     *
     * @param kind delta for a posting
     * @param luw null before the delta queue, for stated rows, and once retention has removed it
     * @param waitsIn null once the PSA has it
     * @param stops the PSA, and then each target
     */
    public record Step(
            Posted posting, RequestKind kind, @Nullable String luw, Station.@Nullable Kind waitsIn, List<Stop> stops) {}

    /** {@code request} is null until it has arrived, and once that request has left the log. */
    public record Stop(
            String name,
            Request.Layer layer,
            Arrival arrival,
            @Nullable Long request) {}

    public enum Arrival implements Coded {
        LOADED,
        /** In the error stack. */
        HELD,
        DISCARDED,
        WAITING
    }

    /**
     * A standard DSO's rows as they are stored. For any other target, what its rules make of the document.
     *
     * @param numbers the fields that hold numbers
     * @param note why the target may hold something else
     */
    public record Holding(
            String name,
            String target,
            Request.Layer layer,
            List<String> key,
            List<String> numbers,
            List<Row> rows,
            @Nullable String note) {}

    /**
     * One row of a target. In a cube, the document's share of one group.
     *
     * @param where selects it in a query
     * @param totals the group's stored sums; null in a DSO, and in a cube that is too large to read them at once
     */
    public record Row(
            Map<String, String> values,
            List<String> where,
            @Nullable Map<String, String> totals) {}
}
