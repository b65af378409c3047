package io.deltawerk.loader.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.deltawerk.loader.WarehouseFolder;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Result;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs the system commands of chains, and judges them. An interrupt ends the command, and what it has started. */
@Component
final class SystemCommands {
    private static final int MOST_BYTES_JUDGED = 8 << 20;
    private static final int MOST_CHARACTERS_LOGGED = 16_000;
    private static final int LONGEST_LINE = 500;
    private static final long MOST_BYTES_KEPT = 1L << 30;
    /** Of a process that SIGHUP, SIGINT, SIGKILL or SIGTERM has ended. */
    private static final Set<Integer> KILLED = Set.of(129, 130, 137, 143);

    private final WarehouseFolder folder;

    SystemCommands(WarehouseFolder folder) {
        this.folder = folder;
    }

    Attempts.Ending run(Action.SystemCommand command, Attempts.Order order) {
        // A pipe would stay open for as long as anything that the command has left running.
        return folder.withScratch("keep a command's output", output -> {
            ProcessBuilder builder = new ProcessBuilder(command.arguments())
                    .directory(new File(command.folder()))
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment()
                    .putAll(Map.of(
                            "DELTAWERK_CHAIN",
                            order.chain(),
                            "DELTAWERK_RUN",
                            Long.toString(order.run()),
                            "DELTAWERK_STEP",
                            order.step().name()));
            Process process;
            try {
                process = builder.start();
            } catch (IOException e) {
                return new Attempts.Ending(
                        Result.of(Result.Kind.FAILURE, "%s. Check the command in the model.".formatted(e.getMessage())),
                        "");
            }
            process.getOutputStream().close();
            try {
                while (!process.waitFor(1, TimeUnit.SECONDS)) {
                    if (Files.size(output) > MOST_BYTES_KEPT) {
                        return end(process, "It was ended after 1 GB of output.");
                    }
                }
                return judge(command, process.exitValue(), output);
            } catch (InterruptedException e) {
                return end(process, "It was ended.");
            }
        });
    }

    private static Attempts.Ending end(Process process, String message) {
        List<ProcessHandle> started = process.descendants().toList();
        process.destroyForcibly();
        started.forEach(ProcessHandle::destroyForcibly);
        return new Attempts.Ending(Result.of(Result.Kind.ABANDONED, message), "");
    }

    private static Attempts.Ending judge(Action.SystemCommand command, int exit, Path file) throws IOException {
        String output;
        boolean isWhole;
        try (SeekableByteChannel content = Files.newByteChannel(file)) {
            isWhole = content.size() <= MOST_BYTES_JUDGED;
            content.position(Math.max(0, content.size() - MOST_BYTES_JUDGED));
            output = new String(Channels.newInputStream(content).readNBytes(MOST_BYTES_JUDGED), UTF_8).stripTrailing();
        }
        String fault = faultOf(command, exit, output, isWhole);
        String lastLine =
                Ascii.truncate(output.substring(output.lastIndexOf('\n') + 1).strip(), LONGEST_LINE, "...");
        String message = requireNonNullElse(fault, "Exit code %d.".formatted(exit))
                + (lastLine.isEmpty() ? "" : " It said \"%s\".".formatted(lastLine));
        Result.Kind failure = KILLED.contains(exit) ? Result.Kind.ABANDONED : Result.Kind.FAILURE;
        return new Attempts.Ending(
                new Result(fault == null ? Result.Kind.SUCCESS : failure, message, 0, lastLine),
                output.length() > MOST_CHARACTERS_LOGGED
                        ? "..." + output.substring(output.length() - MOST_CHARACTERS_LOGGED)
                        : output);
    }

    private static @Nullable String faultOf(Action.SystemCommand command, int exit, String output, boolean isWhole) {
        Predicate<String> occurs = pattern ->
                Pattern.compile(pattern, Pattern.MULTILINE).matcher(output).find();
        if (!command.exits().contains(exit)) {
            return "The command ended with the exit code %d.".formatted(exit);
        }
        if (command.lacks() != null && occurs.test(command.lacks())) {
            return "The output has '%s'.".formatted(command.lacks());
        }
        boolean isMissing = command.has() != null && !occurs.test(command.has());
        if (!isWhole && (isMissing || command.lacks() != null)) {
            return "The output is too long to judge. Keep it within %d MB.".formatted(MOST_BYTES_JUDGED >> 20);
        }
        return isMissing ? "The output lacks '%s'.".formatted(command.has()) : null;
    }
}
