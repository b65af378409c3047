package io.deltawerk.source.setup;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.source.Setup;
import io.deltawerk.client.source.SetupLog;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.web.ImageReply;
import io.deltawerk.platform.web.ProgressReply;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.extraction.Extractor;
import io.deltawerk.source.tables.Installation;
import io.deltawerk.source.tables.InstalledApplication;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/source")
final class SetupController {
    private final SourceDatabase database;
    private final Catalog catalog;
    private final Installation installation;
    private final SetupTables tables;
    private final SetupStore store;
    private final Clock clock;

    SetupController(
            SourceDatabase database,
            Catalog catalog,
            Installation installation,
            SetupTables tables,
            SetupStore store,
            Clock clock) {
        this.database = database;
        this.catalog = catalog;
        this.installation = installation;
        this.tables = tables;
        this.store = store;
        this.clock = clock;
    }

    @Operation(summary = "Fill an application's setup tables while postings go on (OLI*BW), or go on with that")
    @PutMapping("/applications/{application}/setups")
    void fillAll(
            @PathVariable String application,
            @RequestBody(required = false) @Nullable SetupOrder rows,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        InstalledApplication installed = installation.application(application);
        ProgressReply.send(
                request,
                response,
                progress -> tables.fillAll(installed, requireNonNullElse(rows, SetupOrder.ALL), progress));
    }

    @Operation(summary = "List an application's setup tables, with the log of their lanes (NPRT)")
    @GetMapping("/applications/{application}/setups")
    List<SetupLog> list(@PathVariable String application) {
        return catalog.application(application).dataSources().stream()
                .flatMap(dataSource -> store.list(dataSource.name()).stream())
                .toList();
    }

    @Operation(summary = "Delete an application's setup tables (LBWG), but for those that a subscriber has asked for")
    @DeleteMapping("/applications/{application}/setups")
    List<SetupLog> deleteAll(@PathVariable String application) {
        List<SetupLog> doomed = list(application).stream()
                .filter(setup -> setup.owner().equals(SetupLog.APPLICATION))
                .toList();
        doomed.forEach(setup -> store.delete(setup.id(), true));
        return doomed;
    }

    @Operation(summary = "For the other services: fill one setup table, in place of the owner's earlier one")
    @PutMapping("/datasources/{dataSource}/setups/{owner}")
    Setup fill(
            @PathVariable String dataSource,
            @PathVariable String owner,
            @RequestBody(required = false) @Nullable SetupOrder rows) {
        return tables.fill(
                installation.applicationOf(dataSource), dataSource, owner, requireNonNullElse(rows, SetupOrder.ALL));
    }

    @Operation(summary = "For the other services: delete such a setup table")
    @DeleteMapping("/setups/{id}")
    void delete(@PathVariable long id) {
        store.delete(id, false);
    }

    @Operation(summary = "Read a lane of a setup table: Avro records, each after its length in four bytes, then a zero")
    @GetMapping("/setups/{id}/lanes/{lane}")
    void read(@PathVariable long id, @PathVariable int lane, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        DataOutputStream out = new DataOutputStream(response.getOutputStream());
        store.read(id, lane, record -> {
            try {
                out.writeInt(record.length);
                out.write(record);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        out.writeInt(0);
    }

    @Operation(summary = "Read a DataSource's rows as new images, without a subscription (RSA3). 'where' selects some")
    @GetMapping("/datasources/{dataSource}/rows")
    void rows(
            @PathVariable String dataSource,
            @RequestParam(defaultValue = "" + Long.MAX_VALUE) long limit,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        if (limit < 1) {
            throw Refusal.badInput("Cannot read %d rows. Give a limit of 1 or more.".formatted(limit));
        }
        InstalledApplication application = installation.applicationOf(dataSource);
        Extractor extractor = application.epochs().current(dataSource).extractor();
        RowScan scan = new RowScan(
                application, extractor, SetupOrder.where(TableQuery.values(request, "where")), clock.instant());
        AtomicLong left = new AtomicLong(limit);
        ImageReply.send(
                response,
                extractor.dataSource().structure(),
                0,
                deltas -> scan.all(database, delta -> {
                    deltas.accept(
                            delta.with(delta.images().stream().limit(left.get()).toList()));
                    return left.addAndGet(-delta.images().size()) > 0;
                }));
    }
}
