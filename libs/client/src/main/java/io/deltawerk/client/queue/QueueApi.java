package io.deltawerk.client.queue;

import io.deltawerk.client.Station;
import io.deltawerk.client.http.Http;
import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.source.ImageForm;
import io.deltawerk.client.source.ModeChoice;
import io.deltawerk.client.source.Multipart;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.source.Upload;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/queue}: collective runs, subscribers and their requests. */
public final class QueueApi {
    private final Http http;

    public QueueApi(Http http) {
        this.http = http;
    }

    /** What waits in the source system and in the queues. */
    public List<Station> status() {
        return status(false);
    }

    /** The age of the oldest posting at each station takes a look into the topics. */
    public List<Station> status(boolean withAges) {
        return http.get("/queue/status").with("ages", withAges).asListOf(Station.class);
    }

    /**
     * A document's postings that the warehouse has not confirmed; with null, the newest that wait for a collective run.
     */
    public Queued postings(String application, @Nullable String document) {
        return http.get("/queue/applications/%s/postings", application)
                .with("document", document)
                .as(Queued.class);
    }

    /** The LUW of each of these postings, which have entered the delta queue; empty once retention has removed it. */
    public List<String> luwsOf(String dataSource, int lane, List<Long> numbers) {
        return http.get("/queue/datasources/%s/lanes/%s/luws", dataSource, lane)
                .with("number", numbers)
                .asListOf(String.class);
    }

    /** A page of a LUW's postings. */
    public List<Posted> luw(String dataSource, String luw, long skip) {
        return http.get("/queue/datasources/%s/luws/%s", dataSource, luw)
                .with("skip", skip)
                .asListOf(Posted.class);
    }

    public ModeSwitch switchMode(String application, UpdateMode mode) {
        return http.put("/queue/applications/%s/mode", application)
                .json(new ModeChoice(mode))
                .as(ModeSwitch.class);
    }

    public CollectiveRunResult collect(String application) {
        return http.post("/queue/applications/%s/collective-runs", application).as(CollectiveRunResult.class);
    }

    public Schedule schedule(String application, Schedule schedule) {
        return http.put("/queue/applications/%s/schedule", application)
                .json(schedule)
                .as(Schedule.class);
    }

    /** A step of {@code WarehouseApi.removeBench}. */
    public void uninstall(String application) {
        http.delete("/queue/applications/%s", application).send();
    }

    /** Applies retention now. */
    public void housekeeping() {
        http.post("/queue/housekeeping").send();
    }

    public List<Subscription> subscriptions() {
        return http.get("/queue/subscriptions").asListOf(Subscription.class);
    }

    /** Forgets a subscriber, so that retention no longer keeps data for it and its next request is an init. */
    public void unsubscribe(String dataSource, String subscriber) {
        http.delete("/queue/datasources/%s/subscribers/%s", dataSource, subscriber)
                .send();
    }

    /** Opens a request, in place of any that the subscriber has not confirmed. */
    public QueueRequest open(String dataSource, String subscriber, RequestOrder order) {
        return http.post("/queue/datasources/%s/subscribers/%s/requests", dataSource, subscriber)
                .json(order)
                .as(QueueRequest.class);
    }

    /** Reads a request: ROCANCEL and the DataSource's fields, then REQUEST, LANE and NUMBER. */
    public long images(long request, RowHandler rows) {
        return images(request, ImageForm.DEFAULT, rows);
    }

    public long images(long request, ImageForm form, RowHandler rows) {
        return http.get("/queue/requests/%s/images", request)
                .with("marks", form.marks().code())
                .with("amounts", form.amounts().code())
                .rows(rows);
    }

    /** Confirms a request that was read to its end with {@link #images}. */
    public Confirmation confirm(long request) {
        return http.post("/queue/requests/%s/confirmation", request).as(Confirmation.class);
    }

    /** Confirms a request that the subscriber read from Kafka itself. */
    public Confirmation confirm(long request, Position reached) {
        return http.post("/queue/requests/%s/confirmation", request)
                .json(reached)
                .as(Confirmation.class);
    }

    /** Compares a file of rows or sums with what the subscriber should hold after the last request that it received. */
    public Verdict verify(String dataSource, String subscriber, Upload result, ResultOptions options) {
        Multipart multipart = new Multipart();
        return http.post("/queue/datasources/%s/subscribers/%s/verifications", dataSource, subscriber)
                .with("map", options.map())
                .with("decimal", options.decimal())
                .with("dates", options.dates())
                .with("encoding", options.encoding())
                .with("amounts", options.amounts())
                .body(multipart.contentType(), multipart.of(List.of(result)))
                .as(Verdict.class);
    }

    /** The file is CSV, xlsx, JSON or JSON Lines. Each of {@code map} is {@code COLUMN=FIELD}. */
    public Verdict verify(String dataSource, String subscriber, Path result, String... map) {
        return verify(dataSource, subscriber, new Upload(result, result.toString(), null), ResultOptions.mapping(map));
    }

    public List<ODataService> odataServices() {
        return http.get("/queue/odata-services").asListOf(ODataService.class);
    }

    public ODataService configureOData(String dataSource, ODataSettings change) {
        return http.put("/queue/datasources/%s/odata-service", dataSource)
                .json(change)
                .as(ODataService.class);
    }

    public List<Outlet> outlets() {
        return http.get("/queue/outlets").asListOf(Outlet.class);
    }

    /** Subscribes, and returns when the init is in the topic. Deltas then follow by themselves. */
    public Outlet startOutlet(String dataSource, String subscriber, OutletOrder order) {
        return http.put("/queue/datasources/%s/subscribers/%s/outlet", dataSource, subscriber)
                .json(order)
                .as(Outlet.class);
    }

    /** Returns when all that is in the delta queue now is in the outlet's topic. */
    public Outlet flushOutlet(String dataSource, String subscriber) {
        return http.post("/queue/datasources/%s/subscribers/%s/outlet/flush", dataSource, subscriber)
                .as(Outlet.class);
    }

    /** Ends the subscription, and deletes the topic. */
    public void removeOutlet(String dataSource, String subscriber) {
        http.delete("/queue/datasources/%s/subscribers/%s/outlet", dataSource, subscriber)
                .send();
    }
}
