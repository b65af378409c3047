package io.deltawerk.loader.query;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.reporting.QueryOrder;
import io.deltawerk.client.reporting.Queryable;
import io.deltawerk.client.reporting.RunningQuery;
import io.deltawerk.client.source.AmountForm;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.WarehouseFolder;
import io.deltawerk.loader.accelerator.Accelerators;
import io.deltawerk.loader.analysis.Plan;
import io.deltawerk.loader.analysis.Variables;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.SavedQuery;
import io.deltawerk.platform.query.QueryParameters;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.platform.web.RowReply;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Field;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
final class QueryController {
    private final WarehouseDatabase database;
    private final Model model;
    private final Tables tables;
    private final Accelerators accelerators;
    private final RunningQueries running;
    private final Clock clock;
    private final WarehouseFolder folder;

    QueryController(
            WarehouseDatabase database,
            Model model,
            Tables tables,
            Accelerators accelerators,
            RunningQueries running,
            Clock clock,
            WarehouseFolder folder) {
        this.folder = folder;
        this.database = database;
        this.model = model;
        this.tables = tables;
        this.accelerators = accelerators;
        this.running = running;
        this.clock = clock;
    }

    @Operation(summary = "Read the rows of a DSO or of master data, or the sums of a cube (LISTCUBE)")
    @QueryParameters
    @GetMapping("/targets/{name}/rows")
    void rows(@PathVariable String name, HttpServletRequest request, HttpServletResponse response) {
        query(name, QueryOrder.of(TableQuery.from(request)), response);
    }

    @Operation(summary = "Query a provider, or run a saved query (RSRT)")
    @PostMapping("/queries/{name}/results")
    void query(@PathVariable String name, @RequestBody QueryOrder order, HttpServletResponse response) {
        answer(name, order, Long.MAX_VALUE, (columns, provenance, rows) -> {
            try {
                RowReply.send(response, columns, AmountForm.TRUE, provenance, rows);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Operation(summary = "The same, for one page of the result")
    @PostMapping("/queries/{name}/pages")
    Extracts.Page page(
            @PathVariable String name,
            @RequestBody QueryOrder order,
            @RequestParam(defaultValue = "0") int skip,
            @RequestParam(defaultValue = "100") int limit) {
        long first = Math.max(0, skip);
        int most = Paging.limit(limit, 1_000, "rows");
        return Extracts.page(first, most, reply -> answer(name, order, first + most + 1, reply));
    }

    @Operation(summary = "The same, as an Excel workbook")
    @PostMapping("/queries/{name}/workbooks")
    void workbook(@PathVariable String name, @RequestBody QueryOrder order, HttpServletResponse response) {
        // Through a file, so that a failure is a reply and not half a workbook.
        folder.withScratch("write a workbook", file -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                answer(name, order, Long.MAX_VALUE, Extracts.workbook(out));
            }
            response.setContentType("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");
            response.setContentLengthLong(Files.size(file));
            return Files.copy(file, response.getOutputStream());
        });
    }

    private void answer(String name, QueryOrder order, long mostRows, Answer.Reply reply) {
        Answer.Question question = question(name, order, mostRows);
        running.run(
                name,
                order,
                run -> database.inSnapshot(tx -> {
                    run.interruptibly(
                            tx::cancel,
                            () -> new Answer(tx, question, tables, run, reply)
                                    .give(accelerators.of(question.provider().name())));
                    // It has written nothing that lasts, and after a failure that the reply has told of, nothing can
                    // commit.
                    tx.abandon();
                    return true;
                }));
    }

    @Operation(summary = "List the providers and the saved queries")
    @GetMapping("/queries")
    List<Queryable> queryables() {
        Design design = model.design();
        return Stream.concat(
                        design.providers().stream()
                                .map(provider -> new Queryable(
                                        provider.name(),
                                        provider.noun(),
                                        provider.characteristics().stream()
                                                .map(Field::name)
                                                .toList(),
                                        provider.keyFigureNames(),
                                        List.of(),
                                        texts(provider),
                                        units(provider))),
                        design.reporting().queries().stream()
                                .map(query -> new Queryable(
                                        query.name(),
                                        "query of " + query.provider(),
                                        query.order().by(),
                                        query.order().sum().isEmpty()
                                                ? query.order().calculated().stream()
                                                        .map(Selection::fieldOf)
                                                        .toList()
                                                : query.order().sum(),
                                        query.variables().entrySet().stream()
                                                .map(each -> each.getKey()
                                                        + each.getValue()
                                                                .map("="::concat)
                                                                .orElse(""))
                                                .toList(),
                                        texts(design.provider(query.provider())),
                                        units(design.provider(query.provider())))))
                .toList();
    }

    @Operation(summary = "List the queries that are running")
    @GetMapping("/running-queries")
    List<RunningQuery> running() {
        return running.list();
    }

    @Operation(summary = "Cancel a query")
    @DeleteMapping("/running-queries/{id}")
    RunningQuery cancel(@PathVariable String id) {
        return running.cancel(id);
    }

    private static Map<String, String> texts(Provider provider) {
        return provider.structure().fields().stream().collect(Collectors.toMap(Field::name, Field::description));
    }

    private static Map<String, String> units(Provider provider) {
        return provider.keyFigures().stream()
                .collect(Collectors.toMap(Field::name, field -> requireNonNullElse(field.unitField(), "")));
    }

    private Answer.Question question(String name, QueryOrder given, long mostRows) {
        Design design = model.design();
        Optional<SavedQuery> saved = design.reporting().queries().stream()
                .filter(query -> query.name().equalsIgnoreCase(name))
                .findFirst();
        Provider provider = design.provider(saved.map(SavedQuery::provider).orElse(name));
        if (saved.isEmpty() && !given.variables().isEmpty()) {
            throw Refusal.badInput(
                    "Cannot take variables: %s is no saved query. Use --where.".formatted(provider.name()));
        }
        QueryOrder order = saved.map(query -> Variables.apply(query, given)).orElse(given);
        return new Answer.Question(design, provider, order, Plan.keyDate(order, LocalDate.now(clock)), mostRows);
    }
}
