package io.deltawerk.source.statistics;

import io.deltawerk.client.source.FailedUpdate;
import io.deltawerk.client.source.Retry;
import io.deltawerk.platform.query.QueryParameters;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.Statistic;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.tables.Installation;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/source")
final class StatisticsController {
    private final SourceDatabase database;

    private final Installation installation;
    private final V2Updates updates;

    StatisticsController(SourceDatabase database, Installation installation, V2Updates updates) {
        this.database = database;

        this.installation = installation;
        this.updates = updates;
    }

    @Operation(summary = "Sum a statistics table, once the V2 updates of all earlier postings have run")
    @QueryParameters
    @GetMapping("/statistics/{name}/rows")
    void rows(@PathVariable String name, HttpServletRequest request, HttpServletResponse response) throws IOException {
        V2Update update = of(Catalog.named(
                        "statistics table",
                        name,
                        installation.applications().stream()
                                .flatMap(each -> each.application().statistics().stream())
                                .toList(),
                        Statistic::name)
                .from()
                .application());
        TableQuery query = Catalog.named("statistics table", name, update.tables(), StatisticsTable::name)
                .query(TableQuery.from(request));
        Futures.join(update.worker().passNow());
        query.send(database, response);
    }

    @Operation(summary = "List the oldest failed V2 updates (SM13)")
    @GetMapping("/applications/{application}/failed-updates")
    List<FailedUpdate> failures(
            @PathVariable String application,
            @RequestParam(defaultValue = "0") long after,
            @RequestParam(defaultValue = "" + V2Update.LISTED_FAILURES) int limit) {
        return of(application).failures(after, limit);
    }

    @Operation(summary = "Run all failed V2 updates again")
    @PostMapping("/applications/{application}/failed-updates/retry")
    Retry retry(@PathVariable String application) {
        return of(application).retry();
    }

    private V2Update of(String application) {
        return updates.of(installation.application(application));
    }
}
