package io.deltawerk.cli.source;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "schema",
        description = {"Prints the Avro schema of a DataSource's delta topic.", "It is JSON in every format."},
        footer = {ApiCommand.EXAMPLES, "  deltawerk schema 2LIS_11_VAITM > items.avsc"})
public final class SchemaCommand extends ApiCommand {

    @Parameters(paramLabel = "DATASOURCE", description = DATA_SOURCE)
    String dataSource = "";

    @Option(names = "--at", paramLabel = "VERSION", description = "An earlier version: 0 is the shipped one.")
    @Nullable
    Long version;

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        output.json(JsonMapper.shared().readTree(deltawerk.source().schema(dataSource, version)));
    }
}
