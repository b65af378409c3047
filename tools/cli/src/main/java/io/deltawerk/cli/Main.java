package io.deltawerk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.deltawerk.cli.bench.BenchCommand;
import io.deltawerk.cli.chain.ChainCommand;
import io.deltawerk.cli.landscape.CockpitCommand;
import io.deltawerk.cli.landscape.DownCommand;
import io.deltawerk.cli.landscape.UpCommand;
import io.deltawerk.cli.options.CommonOptions;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.output.Output;
import io.deltawerk.cli.output.Shell;
import io.deltawerk.cli.queue.CollectCommand;
import io.deltawerk.cli.queue.ExtractCommand;
import io.deltawerk.cli.queue.ModeCommand;
import io.deltawerk.cli.queue.ODataCommand;
import io.deltawerk.cli.queue.OutletCommand;
import io.deltawerk.cli.queue.SubscribersCommand;
import io.deltawerk.cli.reporting.CheckCommand;
import io.deltawerk.cli.reporting.CubeCommand;
import io.deltawerk.cli.reporting.HubCommand;
import io.deltawerk.cli.reporting.QueriesCommand;
import io.deltawerk.cli.reporting.QueryCommand;
import io.deltawerk.cli.source.ArchiveCommand;
import io.deltawerk.cli.source.GenerateCommand;
import io.deltawerk.cli.source.PostCommand;
import io.deltawerk.cli.source.SchemaCommand;
import io.deltawerk.cli.source.SetupCommand;
import io.deltawerk.cli.source.StatisticsCommand;
import io.deltawerk.cli.source.V2Command;
import io.deltawerk.cli.staging.ActivateCommand;
import io.deltawerk.cli.staging.ChangeRunCommand;
import io.deltawerk.cli.staging.ContentCommand;
import io.deltawerk.cli.staging.DtpCommand;
import io.deltawerk.cli.staging.ErrorsCommand;
import io.deltawerk.cli.staging.ModelCommand;
import io.deltawerk.cli.staging.SimulateCommand;
import io.deltawerk.cli.staging.SourceCommand;
import io.deltawerk.cli.staging.WriteCommand;
import io.deltawerk.cli.testing.ClockCommand;
import io.deltawerk.cli.testing.FaultCommand;
import io.deltawerk.cli.testing.ResetCommand;
import io.deltawerk.cli.testing.ScenarioCommand;
import io.deltawerk.cli.trace.SearchCommand;
import io.deltawerk.cli.trace.TraceCommand;
import io.deltawerk.cli.verify.VerifyCommand;
import io.deltawerk.cli.warehouse.CleanupCommand;
import io.deltawerk.cli.warehouse.DataSourceCommand;
import io.deltawerk.cli.warehouse.DeleteCommand;
import io.deltawerk.cli.warehouse.LoadCommand;
import io.deltawerk.cli.warehouse.RealtimeCommand;
import io.deltawerk.cli.warehouse.ReconcileCommand;
import io.deltawerk.cli.warehouse.RequestsCommand;
import io.deltawerk.cli.warehouse.StatusCommand;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.launch.Failure;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code deltawerk} command. Exit 0: done. 1: refused, failed or different. 2: wrong usage. */
@Command(
        name = "deltawerk",
        synopsisSubcommandLabel = "COMMAND",
        description = "SAP-style delta extraction and warehouse loading on Kafka and PostgreSQL.",
        footer = {"", "Start with: deltawerk demo", "Help on a command: deltawerk COMMAND --help"})
public final class Main implements Supplier<Shell> {

    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            UpCommand.class,
            DownCommand.class,
            StatusCommand.class,
            CockpitCommand.class,
            PostCommand.class,
            GenerateCommand.class,
            ModeCommand.class,
            CollectCommand.class,
            LoadCommand.class,
            RealtimeCommand.class,
            ExtractCommand.class,
            RequestsCommand.class,
            QueryCommand.class,
            QueriesCommand.class,
            ReconcileCommand.class,
            ChainCommand.class,
            TraceCommand.class,
            SearchCommand.class,
            DataSourceCommand.class,
            ModelCommand.class,
            ContentCommand.class,
            DtpCommand.class,
            ActivateCommand.class,
            SimulateCommand.class,
            ErrorsCommand.class,
            WriteCommand.class,
            ChangeRunCommand.class,
            CubeCommand.class,
            CheckCommand.class,
            HubCommand.class,
            SourceCommand.class,
            SetupCommand.class,
            DeleteCommand.class,
            CleanupCommand.class,
            ArchiveCommand.class,
            ODataCommand.class,
            OutletCommand.class,
            ScenarioCommand.class,
            VerifyCommand.class,
            ResetCommand.class,
            ClockCommand.class,
            FaultCommand.class,
            BenchCommand.class,
            StatisticsCommand.class,
            V2Command.class,
            SubscribersCommand.class,
            SchemaCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class);

    @Mixin
    final CommonOptions options = new CommonOptions();

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    private final Shell shell;

    private Main(Shell shell) {
        this.shell = shell;
    }

    public static void main(String[] args) {
        int exitCode = run(Shell.ofProcess(), args);
        // The JVM waits 300 ms for a thread that is in native code, and Java 17 cannot close an HTTP client.
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().endsWith("-SelectorManager"))
                .forEach(Thread::interrupt);
        System.exit(exitCode);
    }

    public static int run(Shell shell, String... args) {
        CommandLine line = new CommandLine(new Main(shell));
        commandsFor(args).forEach(line::addSubcommand);
        line.getCommandSpec().version("deltawerk " + Main.class.getPackage().getImplementationVersion());
        Converters.register(line);
        Output messages = new Output(shell, Output.Format.TABLE);
        return line.setOut(new PrintWriter(shell.out(), true))
                .setErr(new PrintWriter(shell.err(), true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, ignored) -> wrongUsage(e, messages))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, messages))
                .execute(args);
    }

    @Override
    public Shell get() {
        return shell;
    }

    /** Picocli inspects every command that it is given, which takes longer than most of them run. */
    private static List<Class<?>> commandsFor(String[] args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        return named.isEmpty()
                        || named.contains(CommandLine.HelpCommand.class)
                        || named.contains(CompletionCommand.class)
                ? COMMANDS
                : named;
    }

    private static int wrongUsage(ParameterException e, Output messages) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        messages.note(String.valueOf(e.getMessage()));
        UnmatchedArgumentException.printSuggestions(e, command.getErr());
        messages.note("See: %s --help".formatted(command.getCommandSpec().qualifiedName()));
        return ExitCode.USAGE;
    }

    private static int failed(Exception e, Output messages) {
        if (e instanceof Failure failure && failure.isClosedPipe()) {
            return ExitCode.SOFTWARE;
        }
        boolean foreseen = e instanceof Failure || e instanceof ApiException;
        messages.note(foreseen ? String.valueOf(e.getMessage()) : "The command failed: " + e);
        return ExitCode.SOFTWARE;
    }
}
