package io.deltawerk.loader.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.deltawerk.client.queue.CollectiveRunResult;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.reporting.HubState;
import io.deltawerk.client.source.Upload;
import io.deltawerk.client.warehouse.CleanUp;
import io.deltawerk.client.warehouse.LoadOrder;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.care.CubeController;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Result;
import io.deltawerk.loader.dtp.DtpController;
import io.deltawerk.loader.dtp.LoadController;
import io.deltawerk.loader.hub.Hub;
import io.deltawerk.loader.masterdata.ChangeRuns;
import io.deltawerk.loader.reconcile.ReconcileController;
import io.deltawerk.loader.sources.Handovers;
import io.deltawerk.loader.upkeep.Cleaner;
import io.deltawerk.schemas.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Does the steps that work in the warehouse, with the code that serves the commands of the same names. */
@Component
final class Works {
    private final Upstream upstream;
    private final LoadController loads;
    private final Handovers files;
    private final DtpController dtps;
    private final ChangeRuns changeRuns;
    private final CubeController cubes;
    private final Cleaner cleaner;
    private final ReconcileController reconciliations;
    private final Hub hub;

    Works(
            Upstream upstream,
            LoadController loads,
            Handovers files,
            DtpController dtps,
            ChangeRuns changeRuns,
            CubeController cubes,
            Cleaner cleaner,
            ReconcileController reconciliations,
            Hub hub) {
        this.upstream = upstream;
        this.loads = loads;
        this.files = files;
        this.dtps = dtps;
        this.changeRuns = changeRuns;
        this.cubes = cubes;
        this.cleaner = cleaner;
        this.reconciliations = reconciliations;
        this.hub = hub;
    }

    Result run(Action.FileWork work) {
        Path file = Path.of(work.file());
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw Refusal.badInput(
                    "Cannot read %s. Put a 'wait-for' step before this one, and check the file's permissions."
                            .formatted(file));
        }
        return loaded(files.file(work.dataSource(), new Upload(file, work.file(), null), work.how()));
    }

    /** Refuses at the first object that fails, and begins no other once the step is given up. */
    Result run(Action.Work work, BooleanSupplier isWanted) {
        if (work.kind() == Action.Work.Kind.CHANGERUN) {
            // All in one run, so that they take effect together.
            long rows =
                    changeRuns.run(work.names().contains(Action.Work.ALL) ? List.of() : work.names(), false).stream()
                            .mapToLong(run -> run.added() + run.changed() + run.removed())
                            .sum();
            return Result.success(rows, "%d row(s) of master data activated.".formatted(rows));
        }
        List<Result> results = work.names().stream()
                .takeWhile(name -> isWanted.getAsBoolean())
                .map(name -> run(work, name))
                .toList();
        return Result.success(
                results.stream().mapToLong(Result::rows).sum(),
                results.isEmpty()
                        ? "Nothing to do."
                        : results.stream().map(Result::message).collect(joining(" ")));
    }

    private Result run(Action.Work work, String name) {
        String one = name.equals(Action.Work.ALL) ? null : name;
        return switch (work.kind()) {
            case COLLECT -> {
                CollectiveRunResult run = upstream.queue().collect(name);
                yield counted(run.postings(), "posting(s) collected", name, run.notes());
            }
            case LOAD -> load(work, name, work.full() ? RequestKind.FULL : null);
            case REPAIR -> load(work, name, RequestKind.REPAIR);
            case DTP -> loaded(new LoadResult(name, dtps.run(name, false), List.of()));
            case ACTIVATE -> loaded(new LoadResult(name, dtps.activate(name), List.of()));
            case ROLLUP ->
                Result.success(
                        0,
                        cubes.rollUp(name)
                                ? name + ": the accelerator is current."
                                : name + ": current since its load.");
            case COMPRESS -> counted(cubes.compress(name, work.olderThan()), "row(s) compressed", name, List.of());
            case CLEANUP ->
                counted(
                        cleaner.clean(one, requireNonNull(work.olderThan()), false).parts().stream()
                                .mapToLong(CleanUp.Part::requests)
                                .sum(),
                        "request(s) removed",
                        name,
                        List.of());
            case RECONCILE -> judged(reconciliations.reconcile(one, work.where()));
            case HUB ->
                counted(
                        hub.run(name, false).stream().mapToLong(HubState::rows).sum(),
                        "row(s) delivered",
                        name,
                        List.of());
            case CHANGERUN -> throw new IllegalArgumentException("A change run takes all its names at once");
        };
    }

    private Result load(Action.Work work, String dataSource, @Nullable RequestKind kind) {
        return loaded(loads.load(dataSource, new LoadOrder(kind, work.where(), null, null, work.source())));
    }

    private static Result loaded(LoadResult load) {
        List<Request> requests = load.requests();
        long images = requests.isEmpty()
                ? 0
                : requests.stream()
                        .filter(request ->
                                request.target().equals(requests.get(0).target()))
                        .mapToLong(Request::received)
                        .sum();
        return counted(
                images,
                requests.isEmpty()
                        ? "image(s)"
                        : requests.stream()
                                .map(request -> Long.toString(request.id()))
                                .collect(joining(", ", "image(s) in request ", "")),
                load.dataSource(),
                load.notes());
    }

    private static Result judged(Reconciliation reconciliation) {
        String verdicts = reconciliation.targets().stream()
                .map(target -> "%s is %s.%s"
                        .formatted(target.name(), target.verdict(), target.note() == null ? "" : " " + target.note()))
                .collect(joining("\n"));
        if (!reconciliation.nothingDiffers()) {
            throw Refusal.conflict(verdicts);
        }
        return Result.success(
                reconciliation.targets().stream()
                        .mapToLong(Reconciliation.Target::sourceRows)
                        .sum(),
                verdicts);
    }

    private static Result counted(long count, String what, String name, List<String> notes) {
        return Result.success(
                count,
                Stream.concat(Stream.of("%s: %d %s.".formatted(name, count, what)), notes.stream())
                        .collect(joining("\n")));
    }
}
