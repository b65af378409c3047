package io.deltawerk.cli.chain;

import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.chain.ChainApi;
import io.deltawerk.client.chain.Intervention;
import io.deltawerk.client.http.Coded;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** An intervention in a run. Each has its command's name. */
abstract class MendCommand extends RunCommand {
    @Parameters(index = "0", paramLabel = "RUN", description = ChainCommand.RUN)
    String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "STEP", description = "A step of it.")
    @Nullable
    String step;

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        ChainApi api = deltawerk.chains();
        long id = api.run(name).id();
        long seen = waits ? lastOf(log(api, id, 0), 0) : 0;
        report(api, api.intervene(id, how(), step, ChainCommand.user()), seen, output);
    }

    @Override
    protected void checkUsage() {
        require(
                step == null || how() != Intervention.CANCEL,
                "A whole run is cancelled. Leave out the step, or skip it.");
    }

    private Intervention how() {
        return Coded.of(
                Intervention.class, getClass().getAnnotation(Command.class).name());
    }

    @Command(
            name = "repair",
            description = "Runs the red steps again, or the one that is named, and goes on from there.")
    static final class Repair extends MendCommand {}

    @Command(name = "repeat", description = "Runs a step again, and all that follow it.")
    static final class Repeat extends MendCommand {}

    @Command(name = "skip", description = "Leaves out a step that is planned, waits or has failed.")
    static final class Skip extends MendCommand {}

    @Command(name = "green", description = "Counts a step that waits or has failed as done.")
    static final class Green extends MendCommand {}

    @Command(name = "approve", description = "Lets a run go on that waits for an approval.")
    static final class Approve extends MendCommand {}

    @Command(name = "reject", description = "Turns an approval red.")
    static final class Reject extends MendCommand {}

    @Command(name = "cancel", description = "Ends a run red, with its subchains and system commands.")
    static final class Cancel extends MendCommand {}
}
