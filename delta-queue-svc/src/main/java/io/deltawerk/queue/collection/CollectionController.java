package io.deltawerk.queue.collection;

import io.deltawerk.client.queue.CollectiveRunResult;
import io.deltawerk.client.queue.ModeSwitch;
import io.deltawerk.client.queue.Schedule;
import io.deltawerk.client.source.ModeChoice;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/queue/applications/{application}")
final class CollectionController {
    private final Catalog catalog;
    private final Collector collector;

    private final Schedules schedules;

    CollectionController(Catalog catalog, Collector collector, Schedules schedules) {
        this.schedules = schedules;
        this.catalog = catalog;
        this.collector = collector;
    }

    @Operation(summary = "Run the collective run over all that was acknowledged before the call (RMBWV3nn)")
    @PostMapping("/collective-runs")
    CollectiveRunResult collect(@PathVariable String application) {
        return collector.collect(catalog.application(application));
    }

    @Operation(summary = "Let the collective run repeat by itself, or with null stop doing so")
    @PutMapping("/schedule")
    Schedule schedule(@PathVariable String application, @RequestBody Schedule schedule) {
        schedules.set(catalog.application(application), schedule.everySeconds());
        return schedule;
    }

    @Operation(summary = "Switch the update mode (LBWE); what waits on the old path is collected first")
    @PutMapping("/mode")
    ModeSwitch switchMode(@PathVariable String application, @RequestBody ModeChoice choice) {
        return collector.switchMode(catalog.application(application), choice.mode());
    }
}
