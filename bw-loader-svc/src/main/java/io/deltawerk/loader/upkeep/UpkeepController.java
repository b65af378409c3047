package io.deltawerk.loader.upkeep;

import io.deltawerk.client.warehouse.CleanUp;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.model.Model;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.schemas.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
final class UpkeepController {
    private static final Duration OLDEST = Duration.ofDays(36_500);

    private final Model model;
    private final RequestDeletion requests;
    private final RowDeletion rows;
    private final Cleaner cleaner;

    UpkeepController(Model model, RequestDeletion requests, RowDeletion rows, Cleaner cleaner) {
        this.model = model;
        this.requests = requests;
        this.rows = rows;
        this.cleaner = cleaner;
    }

    @Operation(summary = "Delete a request and those that stand on it, and list them")
    @DeleteMapping("/requests/{id}")
    List<Request> deleteRequest(
            @PathVariable long id,
            @RequestParam(defaultValue = "false") boolean force,
            @RequestParam(defaultValue = "false") boolean dryRun) {
        return requests.delete(id, force, dryRun);
    }

    @Operation(summary = "Delete the rows that 'where' selects from a DSO or cube, and list the requests that did it")
    @DeleteMapping("/targets/{name}/rows")
    List<Request> deleteRows(
            @PathVariable String name,
            @RequestParam(required = false) @Nullable String source,
            HttpServletRequest request) {
        return rows.delete(name, TableQuery.values(request, "where"), source);
    }

    @Operation(summary = "Remove old requests with their PSA and change log, but for what a target has yet to take")
    @PostMapping("/clean-ups")
    CleanUp cleanUp(
            @RequestParam(required = false) @Nullable String name,
            @RequestParam long olderThanSeconds,
            @RequestParam(defaultValue = "false") boolean dryRun) {
        if (olderThanSeconds < 0 || olderThanSeconds > OLDEST.toSeconds()) {
            throw Refusal.badInput("Cannot clean up what is older than %d seconds. Choose from 0 to %d days."
                    .formatted(olderThanSeconds, OLDEST.toDays()));
        }
        return cleaner.clean(
                name == null ? null : model.design().exactName(name), Duration.ofSeconds(olderThanSeconds), dryRun);
    }
}
