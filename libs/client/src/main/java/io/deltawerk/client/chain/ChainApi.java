package io.deltawerk.client.chain;

import io.deltawerk.client.http.Http;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Process chains. A {@code run} is a number, or a chain's name for its run under way or else its newest. */
public final class ChainApi {
    private final Http http;

    public ChainApi(Http http) {
        this.http = http;
    }

    public List<ChainState> list() {
        return http.get("/warehouse/chains").asListOf(ChainState.class);
    }

    public ChainState chain(String name) {
        return http.get("/warehouse/chains/%s", name).as(ChainState.class);
    }

    /** Returns at once. {@code by} is recorded as who started it. */
    public ChainRun start(String chain, boolean serial, String by) {
        return http.post("/warehouse/chains/%s/runs", chain)
                .with("serial", serial)
                .with("by", by)
                .as(ChainRun.class);
    }

    /** Newest first. */
    public List<ChainRun> runs(String chain, long limit) {
        return http.get("/warehouse/chains/%s/runs", chain).with("limit", limit).asListOf(ChainRun.class);
    }

    public ChainState pause(String chain, boolean paused) {
        return (paused
                        ? http.put("/warehouse/chains/%s/pause", chain)
                        : http.delete("/warehouse/chains/%s/pause", chain))
                .as(ChainState.class);
    }

    /** Returns the runs that the event has started. */
    public List<ChainRun> raise(String event, String by) {
        return http.post("/warehouse/events/%s", event).with("by", by).asListOf(ChainRun.class);
    }

    public ChainRun run(Object run) {
        return http.get("/warehouse/chain-runs/%s", run).as(ChainRun.class);
    }

    /** A page of the lines after one, oldest first; empty at the end. */
    public List<LogLine> log(Object run, long after) {
        return http.get("/warehouse/chain-runs/%s/log", run)
                .with("after", after)
                .asListOf(LogLine.class);
    }

    public ChainRun intervene(Object run, Intervention how, @Nullable String step, String by) {
        return http.post("/warehouse/chain-runs/%s/%s", run, how.code())
                .with("step", step)
                .with("by", by)
                .as(ChainRun.class);
    }
}
