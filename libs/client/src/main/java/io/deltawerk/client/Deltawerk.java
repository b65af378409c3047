package io.deltawerk.client;

import io.deltawerk.client.chain.ChainApi;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.http.Http;
import io.deltawerk.client.queue.QueueApi;
import io.deltawerk.client.reporting.ReportingApi;
import io.deltawerk.client.source.SourceApi;
import io.deltawerk.client.testing.ScenarioApi;
import io.deltawerk.client.testing.TestApi;
import io.deltawerk.client.trace.TraceApi;
import io.deltawerk.client.warehouse.StagingApi;
import io.deltawerk.client.warehouse.WarehouseApi;
import java.net.URI;
import tools.jackson.databind.JsonNode;

/** The REST API of a landscape. Every call throws {@link ApiException} when it is refused or fails. */
public final class Deltawerk {
    private final URI url;
    private final String token;
    private final Http http;

    /** An empty token sends no credentials. */
    public Deltawerk(URI url, String token) {
        this(url, token, new Http(url, token, "deltawerk-client"));
    }

    private Deltawerk(URI url, String token, Http http) {
        this.url = url;
        this.token = token;
        this.http = http;
    }

    /** For calls from one service to another, which the faults of test mode spare. */
    public static Deltawerk betweenServices(URI url, String token) {
        return new Deltawerk(url, token, new Http(url, token, Http.SERVICE_AGENT));
    }

    public URI url() {
        return url;
    }

    public String token() {
        return token;
    }

    /** A gauge or counter of the JVM that answers at the address, such as {@code jvm.memory.used}, in its base unit. */
    public double metric(String name) {
        return http.actuator("/metrics/%s", name)
                .as(JsonNode.class)
                .at("/measurements/0/value")
                .asDouble();
    }

    public Addresses addresses() {
        return http.get("").as(Addresses.class);
    }

    public SourceApi source() {
        return new SourceApi(http);
    }

    public QueueApi queue() {
        return new QueueApi(http);
    }

    public WarehouseApi warehouse() {
        return new WarehouseApi(http);
    }

    public StagingApi staging() {
        return new StagingApi(http);
    }

    public ReportingApi reporting() {
        return new ReportingApi(http);
    }

    public ScenarioApi scenarios() {
        return new ScenarioApi(http);
    }

    public TestApi test() {
        return new TestApi(http);
    }

    public ChainApi chains() {
        return new ChainApi(http);
    }

    public TraceApi traces() {
        return new TraceApi(http);
    }
}
