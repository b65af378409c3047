package io.deltawerk.cli.options;

import io.deltawerk.client.http.Query;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which rows to read, and how to sum them. */
public final class QueryOptions {
    public static final String WHERE =
            "F=V, a list F=A,B or a range F=A..B. Repeat it for conditions that must all hold.";

    @Option(names = "--by", paramLabel = "FIELD", split = ",", description = "Sums by these fields.")
    List<String> by = new ArrayList<>();

    @Option(names = "--sum", paramLabel = "FIELD", split = ",", description = "Sums only these key figures.")
    List<String> sum = new ArrayList<>();

    @Option(names = "--where", paramLabel = "CONDITION", description = WHERE)
    List<String> where = new ArrayList<>();

    public Query query() {
        return new Query(by, sum, where);
    }
}
