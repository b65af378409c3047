package io.deltawerk.cli.landscape;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Addresses;
import io.deltawerk.client.Deltawerk;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "cockpit",
        description =
                "Prints a link that opens the cockpit and signs the browser in. It works once, within five minutes.",
        footer = {ApiCommand.EXAMPLES, "  deltawerk cockpit", "  xdg-open \"$(deltawerk cockpit)\""})
public final class CockpitCommand extends ApiCommand {
    record Link(String url) {}

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        Link link = new Link(deltawerk.url().toString().replaceAll("/+$", "") + Addresses.COCKPIT_PATH + "#ticket="
                + deltawerk.warehouse().cockpitTicket().ticket());
        output.result(link, Listing.of(List.of(link)).text("url", Link::url), link.url());
    }
}
