package io.deltawerk.cli.landscape;

import static java.util.Objects.requireNonNull;

import io.deltawerk.cli.options.CommonOptions;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Addresses;
import io.deltawerk.client.launch.LandscapeProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "up",
        header = "Starts Kafka, PostgreSQL and the three services on this machine.",
        description = "All listen on loopback only, and keep their data in the data folder. "
                + "Nothing is collected or loaded unless you ask for it.",
        footer = {"", "Example:", "  deltawerk up --detach --demo"})
public final class UpCommand implements Runnable {
    private static final int HIGHEST_PORT = 65_535;

    @Spec
    @Nullable
    CommandSpec command;

    @Option(names = "--detach", description = "Returns when it is ready. Stop it with: deltawerk down")
    boolean detach;

    @Option(names = "--port", paramLabel = "N", description = "The API's port. Default: 8080. 0 takes free ports.")
    int port = 8080;

    @Option(
            names = "--lanes",
            paramLabel = "N",
            description = "How many lanes a new landscape gets. Default: 8. It cannot change later.")
    @Nullable
    Integer lanes;

    @Option(
            names = "--model",
            paramLabel = "DIR",
            description = "Replaces the shipped model with the YAML files in DIR, also for later starts.")
    @Nullable
    Path model;

    @Option(names = "--demo", description = "Keeps sample orders flowing into the cubes.")
    boolean demo;

    @Option(
            names = "--test",
            description = "For throw-away data: the API asks for no credentials, and reset, clock and fault work. "
                    + "It is fixed when the landscape is created.")
    boolean test;

    @Option(
            names = "--only",
            paramLabel = "loader",
            converter = Part.class,
            description = "Starts the loader and PostgreSQL alone, for files and the model's sources.")
    @Nullable
    String only;

    @Option(names = "--drop", paramLabel = "NAME", description = "As for 'model apply', if the model has changed.")
    List<String> drop = new ArrayList<>();

    @Mixin
    final CommonOptions options = new CommonOptions();

    static final class Part implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return Converters.oneOf(text, "loader");
        }
    }

    /** The result in JSON. Its {@code jdbc} holds the password. */
    record Started(String url, String kafka, String jdbc, long pid, String openapi, String odata, String registry) {}

    @Override
    public void run() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "--port must be between 0 and " + HIGHEST_PORT + ".");
        }
        if (only != null && (demo || test)) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "--demo and --test need the whole landscape.");
        }
        Path folder = LocalFolder.of(options, "start");
        LandscapeProcess.Options chosen =
                new LandscapeProcess.Options(port, lanes, model, demo, test, only != null, drop);
        Output output = options.output();
        output.note("Starting the landscape in %s ...".formatted(folder));
        if (detach) {
            print(LandscapeProcess.detached(folder, chosen), output);
            output.note("It is ready. Stop it with: deltawerk down");
            return;
        }
        try (LandscapeProcess landscape = LandscapeProcess.attached(folder, chosen)) {
            print(landscape, output);
            output.note("It is ready. Stop it with Ctrl-C.");
            landscape.awaitEnd();
        }
    }

    private static void print(LandscapeProcess landscape, Output output) {
        Addresses at = landscape.addresses();
        List<Map.Entry<String, Object>> lines = List.of(
                Map.entry("url", at.url()),
                Map.entry("cockpit", at.url() + Addresses.COCKPIT_PATH),
                Map.entry("kafka", at.kafka()),
                Map.entry("jdbc", at.jdbc()),
                Map.entry("pid", at.pid()),
                Map.entry("openapi", at.openapi()),
                Map.entry("odata", at.odata()),
                Map.entry("registry", at.registry()),
                Map.entry("token file", landscape.folder().path().resolve("token")),
                Map.entry("password file", landscape.passwordFile("warehouse")));
        output.result(
                new Started(
                        at.url(),
                        at.kafka(),
                        landscape.jdbc("warehouse"),
                        at.pid(),
                        at.openapi(),
                        at.odata(),
                        at.registry()),
                Listing.of(lines.stream()
                                .filter(line -> !at.kafka().isEmpty()
                                        || !Set.of("kafka", "odata", "registry").contains(line.getKey()))
                                .toList())
                        .text("name", Map.Entry::getKey)
                        .text("value", Map.Entry::getValue));
        if (landscape.folder().isInTestMode()) {
            output.note("It is a landscape for tests: any user of this machine can read, change and reset it.");
        }
    }
}
