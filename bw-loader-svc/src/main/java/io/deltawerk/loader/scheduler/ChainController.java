package io.deltawerk.loader.scheduler;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.ChainState;
import io.deltawerk.client.chain.Intervention;
import io.deltawerk.client.chain.LogLine;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.model.Model;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
final class ChainController {
    private static final String ANONYMOUS = "the API";
    private static final int LONGEST_NAME = 100;

    private final WarehouseDatabase database;
    private final Model model;
    private final Scheduler scheduler;
    private final Clock clock;

    ChainController(WarehouseDatabase database, Model model, Scheduler scheduler, Clock clock) {
        this.database = database;
        this.model = model;
        this.scheduler = scheduler;
        this.clock = clock;
    }

    @Operation(summary = "List the process chains, each with its current run (RSPC)")
    @GetMapping("/chains")
    List<ChainState> list() {
        return database.inSnapshot(tx -> {
            Timetable timetable = new Timetable(tx);
            return model.design().chains().stream()
                    .sorted(Comparator.comparing(Chain::group).thenComparing(Chain::name))
                    .map(chain -> state(tx, timetable, chain))
                    .toList();
        });
    }

    @Operation(summary = "Show a process chain")
    @GetMapping("/chains/{name}")
    ChainState show(@PathVariable String name) {
        return database.inSnapshot(
                tx -> state(tx, new Timetable(tx), model.design().chain(name)));
    }

    @Operation(summary = "Keep a chain's schedule and events from starting it")
    @PutMapping("/chains/{name}/pause")
    ChainState pause(@PathVariable String name) {
        return setPaused(name, true);
    }

    @Operation(summary = "Let a chain's schedule and events start it")
    @DeleteMapping("/chains/{name}/pause")
    ChainState resume(@PathVariable String name) {
        return setPaused(name, false);
    }

    @Operation(summary = "Start a chain, and return at once. 'by' is recorded as who started it")
    @PostMapping("/chains/{name}/runs")
    ChainRun start(
            @PathVariable String name,
            @RequestParam(defaultValue = "false") boolean serial,
            @RequestParam(defaultValue = ANONYMOUS) String by) {
        return scheduler.change((tx, runs) -> runs.start(model.design().chain(name), serial, checked(by), null)
                .describe());
    }

    @Operation(summary = "List a chain's runs, newest first")
    @GetMapping("/chains/{name}/runs")
    List<ChainRun> runs(
            @PathVariable String name,
            @RequestParam(defaultValue = Paging.NO_END) long before,
            @RequestParam(defaultValue = "20") long limit) {
        String chain = model.design().chain(name).name();
        return read(table -> table.newest(chain, before, Paging.limit(limit, 1_000, "runs")).stream()
                .map(RunTable.Entry::describe)
                .toList());
    }

    @Operation(summary = "Raise an event, and list the runs that it starts")
    @PostMapping("/events/{event}")
    List<ChainRun> raise(@PathVariable String event, @RequestParam(defaultValue = ANONYMOUS) String by) {
        String known = Catalog.named(
                "event that a chain waits for",
                event,
                model.design().chains().stream()
                        .flatMap(chain -> chain.start().events().stream())
                        .distinct()
                        .toList(),
                Function.identity());
        return scheduler.change((tx, runs) -> runs.raise(known, checked(by)).stream()
                .map(RunTable.Entry::describe)
                .toList());
    }

    @Operation(summary = "Show a run, by its number or as the current one of a chain")
    @GetMapping("/chain-runs/{run}")
    ChainRun run(@PathVariable String run) {
        return read(table -> table.named(run).describe());
    }

    @Operation(summary = "Read a page of a run's log, oldest first")
    @GetMapping("/chain-runs/{run}/log")
    List<LogLine> log(@PathVariable String run, @RequestParam(defaultValue = "0") long after) {
        return read(table -> table.log(table.named(run).run().id(), after));
    }

    @Operation(summary = "Intervene in a run: repair, repeat, skip, green, approve, reject or cancel")
    @PostMapping("/chain-runs/{run}/{intervention}")
    ChainRun intervene(
            @PathVariable String run,
            @PathVariable String intervention,
            @RequestParam(required = false) @Nullable String step,
            @RequestParam(defaultValue = ANONYMOUS) String by) {
        Intervention how =
                Catalog.named("intervention", intervention, List.of(Intervention.values()), Intervention::code);
        return scheduler.change(
                (tx, runs) -> runs.intervene(run, how, step, checked(by)).describe());
    }

    private ChainState setPaused(String name, boolean paused) {
        Chain chain = model.design().chain(name);
        return scheduler.change((tx, runs) -> {
            Timetable timetable = new Timetable(tx);
            timetable.pause(chain, paused, runs.now());
            return state(tx, timetable, chain);
        });
    }

    private ChainState state(Transaction tx, Timetable timetable, Chain chain) {
        Chain.Start start = chain.start();
        return new ChainState(
                chain.name(),
                chain.group(),
                chain.description(),
                start.cron(),
                start.zone().getId(),
                start.events(),
                timetable.isPaused(chain),
                timetable.dueAt(chain),
                chain.steps().stream().map(Chain.Step::describe).toList(),
                new RunTable(tx, clock.instant())
                        .current(chain.name())
                        .map(RunTable.Entry::describe)
                        .orElse(null));
    }

    private <T> T read(Function<RunTable, T> work) {
        return database.inSnapshot(tx -> work.apply(new RunTable(tx, clock.instant())));
    }

    private static String checked(String by) {
        if (by.length() > LONGEST_NAME || by.chars().anyMatch(Character::isISOControl)) {
            throw Refusal.badInput(
                    "Cannot record who asks. Give 'by' as one line of at most %d characters.".formatted(LONGEST_NAME));
        }
        return by;
    }
}
