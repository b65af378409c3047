package io.deltawerk.loader.monitor;
import org.springframework.web.bind.annotation.GetMapping;
import java.util.List;
import io.swagger.v3.oas.annotations.Operation;
import io.deltawerk.client.warehouse.Overview;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import io.deltawerk.client.Station;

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
