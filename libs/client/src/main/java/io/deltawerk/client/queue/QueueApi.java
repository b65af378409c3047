package io.deltawerk.client.queue;

import io.deltawerk.client.Station;
import io.deltawerk.client.http.Http;
import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.source.ModeChoice;
import io.deltawerk.client.source.UpdateMode;
import java.util.List;

/** {@code /api/v1/queue}: collective runs, subscribers and their requests. */
public final class QueueApi {
    private final Http http;

    public QueueApi(Http http) {
        this.http = http;
    }

    /** What waits in the source system and in the queues. */
    public List<Station> status() {
        return http.get("/queue/status").asListOf(Station.class);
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
        return http.get("/queue/requests/%s/images", request).rows(rows);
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
}
