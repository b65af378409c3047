package io.deltawerk.loader.monitor;

import io.deltawerk.client.Station;
import io.deltawerk.client.warehouse.Overview;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
final class StatusController {
    private final Monitor monitor;

    StatusController(Monitor monitor) {
        this.monitor = monitor;
    }

    @Operation(summary = "Show what waits where, from the source system to the cubes")
    @GetMapping("/status")
    List<Station> status() {
        return monitor.stations(false);
    }

    @Operation(summary = "The same with the age of the oldest posting at each station, and the lag of each target")
    @GetMapping("/overview")
    Overview overview() {
        return monitor.overview();
    }
}
