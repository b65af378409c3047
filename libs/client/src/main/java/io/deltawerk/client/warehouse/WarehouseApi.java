package io.deltawerk.client.warehouse;

import io.deltawerk.client.Station;
import io.deltawerk.client.http.Http;
import io.deltawerk.client.http.Query;
import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.DataSourceState;
import io.deltawerk.client.source.NewField;
import io.deltawerk.client.source.SetupOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/warehouse}: loads, requests, queries and reconciliation. */
public final class WarehouseApi {
    private final Http http;

    public WarehouseApi(Http http) {
        this.http = http;
    }

    /** What waits where, from the source system to the cubes. */
    public List<Station> status() {
        return http.get("/warehouse/status").asListOf(Station.class);
    }

    /** The same with the age of what waits, and the lag of each target. */
    public Overview overview() {
        return http.get("/warehouse/overview").as(Overview.class);
    }

    public CockpitTicket cockpitTicket() {
        return http.post("/warehouse/cockpit-tickets").as(CockpitTicket.class);
    }

    /** Loads through to every target. If a request fails, the others still run, and then the call throws. */
    public LoadResult order(String dataSource, LoadOrder order) {
        return http.post("/warehouse/datasources/%s/loads", dataSource)
                .json(order)
                .as(LoadResult.class);
    }

    public LoadResult load(String dataSource, @Nullable RequestKind kind, String... where) {
        return order(dataSource, LoadOrder.of(kind, where));
    }

    /** The selections of which the warehouse holds a DataSource's rows; none before the first load. */
    public SetupOrder selections(String dataSource) {
        return http.get("/warehouse/datasources/%s/selections", dataSource).as(SetupOrder.class);
    }

    /** All that a repair would change in the targets now. It loads nothing. */
    public Reconciliation previewRepair(String dataSource, List<String> where) {
        return http.post("/warehouse/datasources/%s/repair-previews", dataSource)
                .with("where", where)
                .as(Reconciliation.class);
    }

    /** Adds a field in the source and in the DSOs. Rows that are loaded already get their value with a repair. */
    public DataSourceState addField(String dataSource, NewField field) {
        return http.post("/warehouse/datasources/%s/fields", dataSource)
                .json(field)
                .as(DataSourceState.class);
    }

    /** Takes a field out of the DataSource and its DSOs, unless a cube or a selection needs it. */
    public DataSourceState hideField(String dataSource, String field) {
        return http.delete("/warehouse/datasources/%s/fields/%s", dataSource, field)
                .as(DataSourceState.class);
    }

    /** Takes the selected rows out of a target, and out of the cubes that read it. */
    public List<Request> deleteRows(String target, List<String> where) {
        return deleteRows(target, where, null);
    }

    /** Only those of one source, or with null of all. */
    public List<Request> deleteRows(String target, List<String> where, @Nullable String source) {
        return http.delete("/warehouse/targets/%s/rows", target)
                .with("source", source)
                .with("where", where)
                .asListOf(Request.class);
    }

    /** Removes old requests from the log, with their PSA and change log, but for what a target has yet to take. */
    public CleanUp cleanUp(@Nullable String name, long olderThanSeconds, boolean dryRun) {
        return http.post("/warehouse/clean-ups")
                .with("name", name)
                .with("olderThanSeconds", olderThanSeconds)
                .with("dryRun", dryRun)
                .as(CleanUp.class);
    }

    /** Returns after the init, if the DataSource has had none. */
    public RealtimeState startRealtime(String dataSource, RealtimeOrder order) {
        return http.put("/warehouse/datasources/%s/realtime", dataSource)
                .json(order)
                .as(RealtimeState.class);
    }

    public RealtimeState stopRealtime(String dataSource) {
        return http.delete("/warehouse/datasources/%s/realtime", dataSource).as(RealtimeState.class);
    }

    public RealtimeState realtime(String dataSource) {
        return http.get("/warehouse/datasources/%s/realtime", dataSource).as(RealtimeState.class);
    }

    /** Installs the application ZBENCH or ZWIDE with a DSO and a cube, all empty and in queued mode. */
    public BenchSetup installBench(String application) {
        return http.put("/warehouse/benches/%s", application).as(BenchSetup.class);
    }

    public void removeBench(String application) {
        http.delete("/warehouse/benches/%s", application).send();
    }

    /** The newest requests of a DataSource's PSA, a DSO, a cube, or with null of all; oldest first. */
    public List<Request> requests(@Nullable String name, int limit) {
        return http.get("/warehouse/requests")
                .with("name", name)
                .with("limit", limit)
                .asListOf(Request.class);
    }

    /**
     * Deletes a request and those that stand on it, and returns them all.
     *
     * @param force also if the data could then not be loaded again
     */
    public List<Request> deleteRequest(long id, boolean force, boolean dryRun) {
        return http.delete("/warehouse/requests/%s", id)
                .with("force", force)
                .with("dryRun", dryRun)
                .asListOf(Request.class);
    }

    public long query(String target, Query query, RowHandler rows) {
        return http.get("/warehouse/targets/%s/rows", target).with(query).rows(rows);
    }

    /** Collects and loads up to one cut, and compares a target, all of a DataSource, or with null all there are. */
    public Reconciliation reconcile(@Nullable String name, String... where) {
        return http.post("/warehouse/reconciliations")
                .with("name", name)
                .with("where", List.of(where))
                .as(Reconciliation.class);
    }
}
