package io.deltawerk.cli.options;

import static java.util.Objects.requireNonNull;

import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

/** A command that calls a running landscape. */
public abstract class ApiCommand implements Callable<Integer> {

    /** Starts the footer of a command's help. */
    public static final String EXAMPLES = "%nExamples:";

    protected static final String APPLICATION = "The application's number: 11 for sales orders.";
    protected static final String DATA_SOURCE = "Such as 2LIS_11_VAITM, the items of sales orders.";

    @Mixin
    protected final CommonOptions options = new CommonOptions();

    private int exitCode = ExitCode.OK;

    protected abstract void run(Deltawerk deltawerk, Output output);

    /** Comes before any call. */
    protected void checkUsage() {}

    protected final void require(boolean fits, String otherwise) {
        if (!fits) {
            throw new ParameterException(requireNonNull(options.command).commandLine(), otherwise);
        }
    }

    /** Makes the exit code 1, for a command that ran to its end and printed bad news. */
    protected final void failUnless(boolean good) {
        exitCode = good ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Override
    public final Integer call() {
        checkUsage();
        run(options.connect(), options.output());
        return exitCode;
    }
}
