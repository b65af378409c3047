package io.deltawerk.cli.output;

import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.launch.Failure;
import io.deltawerk.client.sheet.RowWriter;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import tools.jackson.databind.json.JsonMapper;

/** Results go to standard output and notes to standard error. A result that is not taken whole is a failure. */
public final class Output {

    public enum Format {
        TABLE,
        CSV,
        JSON
    }

    private final Shell shell;
    private final Format format;

    public Output(Shell shell, Format format) {
        this.shell = shell;
        this.format = format;
    }

    public Format format() {
        return format;
    }

    /** Prints the API's reply as JSON, or else the listing. */
    public void result(Object reply, Listing<?> listing) {
        switch (format) {
            case TABLE -> listing.inPlaceOfTable().ifPresentOrElse(this::line, () -> rows(listing::send));
            case CSV -> rows(listing::send);
            case JSON -> json(reply);
        }
    }

    /** The same for a result that people read more easily as a sentence than as a table. */
    public void result(Object reply, Listing<?> listing, String sentence) {
        if (format == Format.TABLE) {
            line(sentence);
        } else {
            result(reply, listing);
        }
    }

    /** Streams the rows that {@code source} delivers, and returns their number. */
    public long rows(ToLongFunction<RowHandler> source) {
        RowWriter writer = switch (format) {
            case TABLE -> new TableWriter(shell.out());
            case CSV -> new CsvRowWriter(plainOut());
            case JSON -> new JsonRowWriter(plainOut(), true);
        };
        try {
            return writer.writeAll(source);
        } catch (IOException e) {
            throw notTaken(e);
        }
    }

    /** If standard output is a file, returns once the disk has it. Some file systems report a full disk only now. */
    public void sync() {
        try {
            if (Files.isRegularFile(Path.of("/dev/stdout"))) {
                FileDescriptor.out.sync();
            }
        } catch (IOException e) {
            throw notTaken(e);
        }
    }

    public void json(Object value) {
        write(plainOut(), JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    /** Text for people, on standard output. */
    public void line(String text) {
        write(shell.out(), Printable.lines(text));
    }

    public void note(String text) {
        shell.err().println(Printable.lines(text));
    }

    public void notes(List<String> notes) {
        notes.forEach(this::note);
    }

    /** Programs get every value as it is. A terminal does not get control characters. */
    private Writer plainOut() {
        return shell.isOutTerminal() ? Printable.guard(shell.out()) : shell.out();
    }

    private static void write(Writer out, String line) {
        try {
            out.write(line + "\n");
            out.flush();
        } catch (IOException e) {
            throw notTaken(e);
        }
    }

    private static Failure notTaken(IOException cause) {
        return Failure.cannot("write to standard output", cause);
    }
}
