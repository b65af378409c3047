package io.deltawerk.cli.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.options.RequestOptions;
import io.deltawerk.cli.output.Failure;
import io.deltawerk.cli.output.Output;
import io.deltawerk.cli.output.Words;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.queue.Confirmation;
import io.deltawerk.client.queue.QueueApi;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import io.deltawerk.client.source.SetupOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "extract",
        description = {
            "Prints a DataSource's images for a consumer of your own.",
            "The first call delivers all rows (init), and each later one what has changed (delta). The request is "
                    + "confirmed only once standard output has taken all of it; until then it comes again.",
            "ROCANCEL tells the image: N new, X before a change, blank after it, R deleted."
        },
        footer = {
            ApiCommand.EXAMPLES,
            "  deltawerk extract 2LIS_11_VAITM --subscriber lake --format csv > delta.csv",
            "  deltawerk extract 2LIS_11_VAITM --subscriber lake --repeat --fields ROCANCEL,VBELN,POSNR,NETWR",
            "  deltawerk extract 2LIS_11_VAITM --check --where VKORG=1000"
        })
public final class ExtractCommand extends ApiCommand {
    private static final long PREVIEWED_ROWS = 100;

    @Parameters(paramLabel = "DATASOURCE", description = DATA_SOURCE)
    String dataSource = "";

    @Option(
            names = "--subscriber",
            paramLabel = "NAME",
            description = "Any name for the consumer. Each has its own place in the delta queue.")
    @Nullable
    String subscriber;

    @Option(names = "--fields", paramLabel = "FIELD", split = ",", description = "Prints only these columns.")
    List<String> fields = new ArrayList<>();

    @Mixin
    final RequestOptions wanted = new RequestOptions();

    @Option(names = "--check", description = "Previews the first rows, and touches no subscription (RSA3).")
    boolean check;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "With --check: how many rows. Default: 100")
    @Nullable
    Long limit;

    @Override
    protected void checkUsage() {
        require(
                !check || wanted.kind() == null,
                "--check delivers no request, so it takes no --init, --full, --repair or --repeat.");
        require(check || limit == null, "--limit goes only with --check.");
        require(wanted.request() == null || wanted.kind() == RequestKind.REPEAT, "--request goes only with --repeat.");
        require(
                subscriber != null || check || wanted.kind() == RequestKind.FULL,
                "Missing required option: '--subscriber=NAME'");
    }

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        if (check || wanted.kind() == RequestKind.FULL) {
            Long most = check ? requireNonNullElse(limit, PREVIEWED_ROWS) : null;
            long images = output.rows(
                    rows -> deltawerk.source().rows(dataSource, wanted.where(), most, Projection.of(fields, rows)));
            output.note("Read %s. No subscription was touched.".formatted(Words.count(images, "row")));
            return;
        }
        QueueApi queue = deltawerk.queue();
        QueueRequest request = queue.open(
                dataSource,
                requireNonNull(subscriber),
                new RequestOrder(wanted.kind(), wanted.where(), wanted.request(), null, null, null));
        long images = print(queue, request, output);
        Confirmation confirmation = queue.confirm(request.id());
        output.note("Confirmed request %d (%s) with %s."
                .formatted(request.id(), request.kind(), Words.count(images, "image")));
        if (request.kind() == RequestKind.REPAIR) {
            output.note("It states %s. Remove what you hold of those and it does not name."
                    .formatted(
                            request.where().isEmpty()
                                    ? "all subscribed rows"
                                    : "the subscribed rows with " + SetupOrder.describe(request.where())));
        }
        output.notes(request.notes());
        output.notes(confirmation.notes());
    }

    private long print(QueueApi queue, QueueRequest request, Output output) {
        try {
            long images = output.rows(rows -> queue.images(request.id(), Projection.of(fields, rows)));
            output.sync();
            return images;
        } catch (Failure | ApiException e) {
            String outcome = "Request %d is not confirmed. Discard anything printed: the next call delivers it again.";
            throw new Failure(e.getMessage() + "\n" + outcome.formatted(request.id()), e);
        }
    }
}
