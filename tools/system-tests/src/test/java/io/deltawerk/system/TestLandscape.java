package io.deltawerk.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.cli.Main;
import io.deltawerk.cli.output.Shell;
import io.deltawerk.client.Deltawerk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A landscape in a process and a temporary folder of its own, started and stopped as a user would. */
public final class TestLandscape implements AutoCloseable {
    static {
        try {
            ClassArchive.prepare(() -> {
                try (TestLandscape training = start()) {
                    training.expect(0, "chain run sales_daily --wait");
                    training.expect(0, "down");
                    training.process().ifPresent(jvm -> jvm.onExit().join());
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Shared {
        static final TestLandscape LANDSCAPE = start();
    }

    /** How a command ended. */
    public record Result(int exit, String out, String err) {}

    private final Path folder;
    private final List<String> options;
    private JsonNode addresses;
    private Deltawerk api;

    private TestLandscape(Map<String, String> files, String... options) {
        this.options = List.of(options);
        try {
            folder = Files.createTempDirectory("deltawerk test ");
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.createDirectories(folder.resolve(file.getKey()).getParent());
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        restart();
    }

    /** The one that all tests of a run use, unless they must harm it. */
    public static TestLandscape shared() {
        return Shared.LANDSCAPE;
    }

    /** Takes options of {@code up}. */
    public static TestLandscape start(String... options) {
        return startWith(Map.of(), options);
    }

    /** Takes files that its data folder is to have first. */
    public static TestLandscape startWith(Map<String, String> files, String... options) {
        return new TestLandscape(files, options);
    }

    /** Takes lines of {@code settings.properties}. */
    public static TestLandscape startWith(String... settings) {
        return new TestLandscape(Map.of("settings.properties", String.join("\n", settings)));
    }

    /** Runs the command line in this JVM. */
    public static Result command(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Shell shell = new Shell(
                InputStream.nullInputStream(),
                out,
                new PrintStream(err, true, UTF_8),
                environment,
                descriptor -> false);
        return new Result(Main.run(shell, arguments), out.toString(), err.toString(UTF_8));
    }

    public Result run(String... arguments) {
        return command(Map.of("DELTAWERK_DATA", folder.toString()), arguments);
    }

    /** Runs a command line that has no quotes, and then {@code more}. Returns all that it printed. */
    public String expect(int exit, String command, Object... more) {
        Result result =
                run(Stream.concat(Stream.of(command.split(" ")), Stream.of(more).map(Object::toString))
                        .toArray(String[]::new));
        assertThat(result.exit())
                .as("%s%n%s%s", command, result.out(), result.err())
                .isEqualTo(exit);
        return result.out() + result.err();
    }

    public Path folder() {
        return folder;
    }

    /** Changes with each start, as the ports do. */
    public Deltawerk api() {
        return api;
    }

    public Connection sourceDatabase() throws SQLException {
        return DriverManager.getConnection(jdbc("source"));
    }

    public Connection queueDatabase() throws SQLException {
        return DriverManager.getConnection(jdbc("queue"));
    }

    public Connection warehouseDatabase() throws SQLException {
        return DriverManager.getConnection(addresses.get("jdbc").asString());
    }

    public String jdbc(String database) {
        return addresses
                .get("jdbc")
                .asString()
                .replaceFirst(
                        "warehouse\\?.*",
                        "%s?user=%s&password=%s".formatted(database, database, read("passwords/" + database)));
    }

    /** {@code kill -9} of the JVM, with Kafka in it. PostgreSQL is left as an orphan. */
    public void kill() {
        process().ifPresent(TestLandscape::kill);
    }

    /** {@code kill -9} of the JVM and of every process of PostgreSQL. */
    public void killAll() {
        List<ProcessHandle> children = process().orElseThrow().descendants().toList();
        kill();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** Stops it if it runs, and starts it. Throws with the command's message if it does not start. */
    public void restart() {
        if (process().isPresent()) {
            run("down");
        }
        Result up = run(Stream.concat(Stream.of("up", "--detach", "--port", "0", "--format", "json"), options.stream())
                .toArray(String[]::new));
        if (up.exit() != 0) {
            throw new IllegalStateException(up.err());
        }
        addresses = JsonMapper.shared().readTree(up.out());
        api = new Deltawerk(URI.create(addresses.get("url").asString()), read("token"));
    }

    @Override
    public synchronized void close() {
        if (Files.exists(folder)) {
            kill();
            run("down");
            FileSystemUtils.deleteRecursively(folder.toFile());
        }
    }

    private Optional<ProcessHandle> process() {
        return ProcessHandle.current()
                .children()
                .filter(child ->
                        addresses != null && child.pid() == addresses.get("pid").asLong())
                .findFirst();
    }

    private static void kill(ProcessHandle process) {
        process.destroyForcibly();
        process.onExit().join();
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
