package io.deltawerk.loader.care;

import io.deltawerk.client.reporting.Archive;
import io.deltawerk.client.reporting.Compressed;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.WarehouseFolder;
import io.deltawerk.loader.accelerator.Accelerator;
import io.deltawerk.loader.accelerator.Accelerators;
import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.cube.Compression;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.table.Capture;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse/cubes/{name}")
public final class CubeController {
    private final WarehouseDatabase database;
    private final Model model;
    private final Archives archives;
    private final WarehouseFolder folder;
    private final Accelerators accelerators;
    private final Clock clock;

    CubeController(
            WarehouseDatabase database,
            Model model,
            Archives archives,
            WarehouseFolder folder,
            Accelerators accelerators,
            Clock clock) {
        this.accelerators = accelerators;
        this.clock = clock;
        this.database = database;
        this.model = model;
        this.archives = archives;
        this.folder = folder;
    }

    /** Aggregates change with each request, so only an accelerator can be behind. False if the cube has none. */
    public boolean rollUp(String name) {
        Optional<Accelerator> accelerator =
                accelerators.of(model.design().cube(name).name());
        accelerator.ifPresent(Accelerator::awaitCurrent);
        return accelerator.isPresent();
    }

    /** All requests, or those of a certain age. Returns how many facts it has read. */
    public long compress(String name, @Nullable Duration olderThan) {
        return moving(
                name,
                (tx, cube) -> olderThan == null
                        ? Compression.run(tx, cube, null, false).rowsRead()
                        : RequestLog.newestBefore(
                                        tx, cube.name(), clock.instant().minus(olderThan))
                                .map(upTo ->
                                        Compression.run(tx, cube, upTo, false).rowsRead())
                                .orElse(0L));
    }

    @Operation(summary = "Merge a cube's requests into request 0. They can no longer be deleted")
    @PostMapping("/compressions")
    Compressed compress(
            @PathVariable String name,
            @RequestParam(required = false) @Nullable Long upTo,
            @RequestParam(defaultValue = "false") boolean keepZeros) {
        return moving(name, (tx, cube) -> {
            if (upTo != null && !RequestLog.get(tx, upTo).request().target().equals(cube.name())) {
                throw Refusal.badInput(
                        "Cannot compress up to request %d: it is not one of %s. See: deltawerk requests %<s"
                                .formatted(upTo, cube.name()));
            }
            return Compression.run(tx, cube, upTo, keepZeros);
        });
    }

    @Operation(summary = "Move the compressed facts that 'where' selects into a Parquet file")
    @PostMapping("/archives")
    Archive archive(@PathVariable String name, HttpServletRequest request) {
        return moving(name, (tx, cube) -> archives.create(tx, cube, TableQuery.values(request, "where")));
    }

    @Operation(summary = "List a cube's archives")
    @GetMapping("/archives")
    List<Archive> archives(@PathVariable String name) {
        return database.inTransaction(
                tx -> Archives.of(tx, model.design().cube(name).name()));
    }

    @Operation(summary = "Move the facts of one archive, or of all, back into the cube")
    @PostMapping("/reloads")
    List<Archive> reload(@PathVariable String name, @RequestParam(required = false) @Nullable Long archive)
            throws IOException {
        List<Archive> reloaded = moving(name, (tx, cube) -> {
            List<Archive> all = Archives.of(tx, cube.name());
            List<Archive> wanted = archive == null
                    ? all
                    : List.of(Catalog.named("archive", archive.toString(), all, each -> Long.toString(each.id())));
            archives.reload(tx, cube, wanted);
            return wanted;
        });
        // A query that began earlier may still need the files.
        database.run(tx -> tx.execute(
                Capture.keepingAllOut(Sql.publicTable(model.design().cube(name).name()))));
        for (Archive each : reloaded) {
            Files.deleteIfExists(folder.lasting(each.file()));
        }
        return reloaded;
    }

    /** One such work at a time for each cube, and none while the model changes. */
    private <T> T moving(String name, BiFunction<Transaction, Target, T> work) {
        String cube = model.design().cube(name).name();
        return database.besideRealtime(cube, () -> {
            T result =
                    database.inTransaction(tx -> work.apply(tx, model.design().cube(cube)));
            database.vacuum(Sql.publicTable(cube));
            return result;
        });
    }
}
