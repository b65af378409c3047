package io.deltawerk.bench.run;

import io.deltawerk.bench.flow.Flow;
import io.deltawerk.client.Deltawerk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Notes queue depths, CPU and memory between cases, and seldom enough during them to leave the figures alone. */
final class Sampler implements AutoCloseable {
    private static final long PAUSE_MILLIS = 500;

    private final Deltawerk api;
    private final Flow flow;
    private final Sheet sheet;
    private final CpuMeter meter;
    private final Results.Cpu cpuAtStart;
    private final List<Results.Sample> samples = new ArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> sampling;

    Sampler(Deltawerk api, Flow flow, Sheet sheet, @Nullable ProcessHandle landscape) {
        this.api = api;
        this.flow = flow;
        this.sheet = sheet;
        this.meter = new CpuMeter(api, landscape);
        this.cpuAtStart = meter.read();
        this.sampling = timer.scheduleWithFixedDelay(this::sample, PAUSE_MILLIS, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized Results.Sample sample() {
        Map<String, Long> waiting = new LinkedHashMap<>();
        flow.stations().forEach(station -> waiting.merge(station.station().toString(), station.postings(), Long::sum));
        Results.Sample sample = new Results.Sample(
                sheet.second(), waiting, meter.read().since(cpuAtStart), api.metric("jvm.memory.used") / 1e6);
        samples.add(sample);
        return sample;
    }

    /** Throws if one failed, as the peaks may then be too low. */
    synchronized List<Results.Sample> samples() {
        if (sampling.isDone()) {
            try {
                sampling.get();
            } catch (ExecutionException | InterruptedException e) {
                throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
            }
        }
        return List.copyOf(samples);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
