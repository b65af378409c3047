package io.deltawerk.cli.output;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.launch.Failure;
import io.deltawerk.client.sheet.RowWriter;
import io.deltawerk.client.sheet.SheetWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** A file that is written whole or not at all: rows go to a draft beside it, which takes its name once on disk. */
public final class ResultFile {
    /**
     * What went into the file.
     *
     * @param marked how many values got an apostrophe, so that a spreadsheet does not run them
     */
    public record Written(String file, long rows, long marked) {}

    /** Who is going to open it. */
    public enum Reader {
        /** Perhaps in a spreadsheet, which runs text that looks like a formula. */
        PERSON,
        /** It must get every value as it is. */
        PROGRAM
    }

    private enum Kind {
        CSV,
        JSON,
        JSONL,
        PARQUET,
        XLSX
    }

    private final Path file;
    private final Kind kind;

    /** Throws {@link IllegalArgumentException} for a name that tells no format. */
    public ResultFile(String name) {
        this.file = Path.of(name);
        this.kind = switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "csv" -> Kind.CSV;
            case "json" -> Kind.JSON;
            case "jsonl", "ndjson" -> Kind.JSONL;
            case "parquet" -> Kind.PARQUET;
            case "xlsx" -> Kind.XLSX;
            default ->
                throw new IllegalArgumentException(
                        "'%s' tells no format. End it in .csv, .json, .jsonl, .parquet or .xlsx".formatted(name));
        };
    }

    public Path path() {
        return file;
    }

    public Written write(Reader reader, ToLongFunction<RowHandler> source) {
        try {
            boolean exists = Files.exists(file);
            if (exists && !(Files.isRegularFile(file) && Files.isWritable(file))) {
                throw new Failure("Cannot write %s: it is not a writable file. Choose another name.".formatted(file));
            }
            Path target = exists ? file.toRealPath() : file.toAbsolutePath();
            Path draft = Files.createFile(target.resolveSibling(".deltawerk-" + UUID.randomUUID()));
            // For Ctrl-C, which skips the finally block.
            draft.toFile().deleteOnExit();
            try {
                if (exists && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                }
                Written written = fill(draft, reader, source);
                sync(FileChannel.open(draft, WRITE));
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                // The new name is part of the folder, which a power loss could still take back.
                sync(FileChannel.open(requireNonNull(target.getParent()), READ));
                return written;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        }
    }

    private Written fill(Path draft, Reader reader, ToLongFunction<RowHandler> source) throws IOException {
        if (kind == Kind.PARQUET) {
            return new Written(file.toString(), Parquet.write(draft, source), 0);
        }
        if (kind == Kind.XLSX) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                return new Written(file.toString(), new SheetWriter(out).writeAll(source), 0);
            }
        }
        try (Writer out = Files.newBufferedWriter(draft)) {
            RowWriter plain = kind == Kind.CSV ? new CsvRowWriter(out) : new JsonRowWriter(out, kind == Kind.JSON);
            FormulaGuard guarded = new FormulaGuard(plain);
            long rows = (kind == Kind.CSV && reader == Reader.PERSON ? guarded : plain).writeAll(source);
            return new Written(file.toString(), rows, guarded.marked());
        }
    }

    private static void sync(FileChannel channel) throws IOException {
        try (channel) {
            channel.force(true);
        }
    }
}
