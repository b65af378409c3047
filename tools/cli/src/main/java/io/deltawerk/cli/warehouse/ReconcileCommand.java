package io.deltawerk.cli.warehouse;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.QueryOptions;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.warehouse.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reconcile",
        description = {
            "Proves that targets equal the source, or names the rows that differ.",
            "It collects and loads up to one cut and compares there, so postings may go on. "
                    + "Exits 1 if a target is different or unproven."
        },
        footer = {ApiCommand.EXAMPLES, "  deltawerk reconcile", "  deltawerk reconcile sales --where VKORG=1000"})
public final class ReconcileCommand extends ApiCommand {

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A DSO, a cube or a DataSource. Default: all")
    @Nullable
    String name;

    @Option(names = "--where", paramLabel = "CONDITION", description = QueryOptions.WHERE)
    List<String> where = new ArrayList<>();

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        Reconciliation reconciliation = deltawerk.warehouse().reconcile(name, where.toArray(String[]::new));
        ReconciliationReport.print(reconciliation, true, output);
        failUnless(reconciliation.nothingDiffers());
    }
}
