package io.deltawerk.loader.sources;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.Upload;
import io.deltawerk.client.warehouse.FileKind;
import io.deltawerk.client.warehouse.FileLoad;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.loader.model.DeltaProcess;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.schemas.Refusal;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Loads what is handed in: files, pushes, and writes to a direct-update DSO or to master data. */
@Component
public final class Handovers {
    private static final Pattern SOURCE = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,49}");
    private static final int LONGEST_ID = 200;

    private final Model model;
    private final Intake intake;
    private final Readings readings;

    Handovers(Model model, Intake intake, Readings readings) {
        this.model = model;
        this.intake = intake;
        this.readings = readings;
    }

    public LoadResult file(String dataSource, Upload file, FileLoad how) {
        if (how.id() != null) {
            throw Refusal.badInput("Cannot take an id for a file: it is known by its rows. Leave the id out, or push.");
        }
        return load(
                dataSource,
                "file",
                file,
                how,
                how.again() || how.as() == FileKind.SNAPSHOT ? null : fingerprint -> fingerprint);
    }

    /** The same push may well come twice, so only its id tells that it is sent again. */
    LoadResult push(String dataSource, Upload content, FileLoad how) {
        String id = how.id();
        if (id != null && (id.length() > LONGEST_ID || id.indexOf('\0') >= 0)) {
            throw Refusal.badInput("Cannot take this id. Give a text of at most %d characters.".formatted(LONGEST_ID));
        }
        return load(dataSource, "push", content, how, id == null ? null : fingerprint -> "id " + id);
    }

    LoadResult write(String target, Upload file, FileLoad how) {
        Design design = model.design();
        String name = design.target(target).name();
        String dataSource = Extractor.ofWritesTo(name);
        if (design.extractors().stream().noneMatch(extractor -> extractor.name().equals(dataSource))) {
            throw Refusal.conflict(("Cannot write to %s: it is neither a direct-update DSO nor master data. Load its "
                            + "DataSource with: deltawerk load DATASOURCE --file FILE")
                    .formatted(name));
        }
        if (how.source() != null || how.as() == FileKind.ADDITIVE) {
            throw Refusal.badInput("Cannot write with a source, or additively. Leave that out.");
        }
        return intake.take(
                new Origin(dataSource, Origin.DIRECT),
                state -> delivery(dataSource, file, how, requireNonNullElse(how.as(), FileKind.DELTA), null));
    }

    private LoadResult load(
            String dataSource, String usualSource, Upload file, FileLoad how, @Nullable UnaryOperator<String> receipt) {
        if (how.as() == FileKind.SNAPSHOT && how.source() == null) {
            throw Refusal.badInput("Cannot load a snapshot without its source: it deletes that source's other rows. "
                    + "Add --source NAME.");
        }
        String source = requireNonNullElse(how.source(), usualSource).toLowerCase(Locale.ROOT);
        if (!SOURCE.matcher(source).matches() || source.equals(Origin.DIRECT)) {
            throw Refusal.badInput(("Cannot name a source '%.60s'. Use up to 50 letters, digits, dashes and "
                            + "underscores, other than 'direct'.")
                    .formatted(source));
        }
        if (model.design().sources().stream().anyMatch(own -> own.name().equals(source))) {
            throw Refusal.conflict(
                    "Cannot load a file as the source '%s': the loader reads that one by itself. Choose another name."
                            .formatted(source));
        }
        String name = model.design().extractor(dataSource).name();
        return intake.take(new Origin(name, source), state -> delivery(name, file, how, how.as(), receipt));
    }

    private Intake.Delivery delivery(
            String dataSource,
            Upload file,
            FileLoad how,
            @Nullable FileKind as,
            @Nullable UnaryOperator<String> receipt) {
        Extractor extractor = model.design().extractor(dataSource);
        RowsOfFile rows = readings.ofFile(extractor, file, how);
        if (as == null && !rows.hasRecordMode()) {
            throw Refusal.badInput(
                    ("Cannot tell what the rows of %s say: it has no column ROCANCEL or ODQ_CHANGEMODE. Add "
                                    + ("--as snapshot --source NAME if they are all that there is, --as delta if they "
                                            + "are the ")
                                    + "rows that have changed, or --as additive if they are differences.")
                            .formatted(rows.name()));
        }
        Intake.Rows images = taker -> {
            rows.read(taker);
            return null;
        };
        if (as == FileKind.SNAPSHOT) {
            return new Intake.Delivery(RequestKind.FULL, how.where(), null, receipt, true, rows.reading(), images);
        }
        if (!how.where().isEmpty()) {
            throw Refusal.badInput("Cannot select rows of a delta. --where goes with a snapshot.");
        }
        boolean tellsItself = extractor.process() != DeltaProcess.NONE
                && (rows.hasRecordMode() || extractor.process() == DeltaProcess.ADDITIVE);
        DeltaProcess process = as == FileKind.ADDITIVE
                ? DeltaProcess.ADDITIVE
                : tellsItself ? extractor.process() : DeltaProcess.AFTER_IMAGES;
        if (process == DeltaProcess.AFTER_IMAGES && extractor.dataSource().key().isEmpty()) {
            throw Refusal.conflict(("Cannot load a delta of %s: it has no key to tell which rows change. Give it one,"
                            + " or load --as additive or --as snapshot.")
                    .formatted(dataSource));
        }
        return new Intake.Delivery(RequestKind.DELTA, null, process, receipt, true, rows.reading(), images);
    }
}
