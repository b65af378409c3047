package io.deltawerk.loader.monitor;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.Station;
import io.deltawerk.client.warehouse.Overview;
import io.deltawerk.platform.web.Problems;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** The state of the data flow as gauges. They are read when someone asks for metrics, so an idle loader stays idle. */
@Component
final class Gauges extends OncePerRequestFilter {
    private final Monitor monitor;
    private final MultiGauge waiting;
    private final MultiGauge age;
    private final MultiGauge failing;
    private final MultiGauge lag;

    Gauges(Monitor monitor, MeterRegistry meters) {
        this.monitor = monitor;
        waiting = MultiGauge.builder("deltawerk.waiting.postings")
                .description("Postings that wait at a station")
                .register(meters);
        age = MultiGauge.builder("deltawerk.oldest.posting.age")
                .baseUnit("seconds")
                .description("Of those that wait at a station")
                .register(meters);
        failing = MultiGauge.builder("deltawerk.failing")
                .description("1 while a station or a chain needs mending")
                .register(meters);
        lag = MultiGauge.builder("deltawerk.lag")
                .baseUnit("seconds")
                .description("The age of the oldest posting on its way to a target")
                .register(meters);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        String path = request.getRequestURI();
        return !path.equals("/actuator/prometheus") && !path.startsWith("/actuator/metrics/deltawerk.");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            refresh();
        } catch (RuntimeException e) {
            // Old values would pass for present ones.
            Problems.send(Problems.of(e), request, response);
            return;
        }
        chain.doFilter(request, response);
    }

    private synchronized void refresh() {
        Overview overview = monitor.overview();
        Map<Tags, Station> stations = new LinkedHashMap<>();
        // Nobody waits for a delta queue without a subscriber.
        overview.stations().stream()
                .filter(station -> station.station() != Station.Kind.DELTA_QUEUE || station.subscriber() != null)
                .forEach(station -> stations.putIfAbsent(
                        Tags.of(
                                "station",
                                station.station().toString(),
                                "name",
                                station.name(),
                                "subscriber",
                                requireNonNullElse(station.subscriber(), "")),
                        station));
        show(waiting, stations, station -> (double) station.postings());
        show(failing, stations, station -> station.failed() ? 1 : 0);
        show(
                age,
                stations,
                station -> station.oldest() != null
                        ? Duration.between(station.oldest(), overview.at()).toMillis() / 1e3
                        : station.postings() == 0 ? 0 : Double.NaN);
        show(
                lag,
                overview.legs().stream()
                        .collect(Collectors.toMap(
                                leg -> Tags.of("target", leg.target(), "flow", leg.name()), leg -> leg)),
                leg -> requireNonNullElse(leg.lagSeconds(), Double.NaN));
    }

    private static <T> void show(MultiGauge gauge, Map<Tags, T> things, ToDoubleFunction<T> value) {
        gauge.register(
                things.entrySet().stream()
                        .<MultiGauge.Row<?>>map(
                                each -> MultiGauge.Row.of(each.getKey(), value.applyAsDouble(each.getValue())))
                        .toList(),
                true);
    }
}
