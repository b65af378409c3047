package io.deltawerk.loader.modelfile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.chain.ChainStep;
import io.deltawerk.client.http.Coded;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Cron;
import io.deltawerk.loader.model.Design;
import io.deltawerk.schemas.catalog.Catalog;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the process chains: how they start, and which step follows which. */
final class ChainReader {
    private static final String START = "start";
    private static final int USUAL_PARALLEL = 4;
    private static final Duration USUAL_TIMEOUT = Duration.ofDays(1);
    private static final Duration USUAL_PAUSE = Duration.ofMinutes(1);

    private final Faults faults;
    private final ActionReader actions;
    private final Section<Chain> chains;

    ChainReader(ModelFiles files, Design design, Catalog catalog, Faults faults) {
        this.faults = faults;
        chains = new Section<>("chain", faults);
        actions = new ActionReader(
                design,
                catalog,
                files.folder().toAbsolutePath(),
                name -> chains.get(name).name());
        files.entries("chains")
                .forEach(entry -> chains.declare(entry.key(), entry, () -> chain(files.wellFormed(entry))));
    }

    List<Chain> read() {
        return chains.all();
    }

    private Chain chain(Node entry) {
        Section<Chain.Step> steps = new Section<>("step", faults);
        List<Node> written = entry.all("steps");
        for (int i = 0; i < written.size(); i++) {
            Node step = written.get(i);
            Node above = i == 0 ? null : written.get(i - 1);
            steps.declare(step.key(), step, () -> step(step, above, steps));
        }
        List<Chain.Step> all = steps.all();
        if (all.size() < written.size()) {
            throw Fault.following();
        }
        entry.find("webhook")
                .filter(url -> !url.text().matches("(https?://|\\$\\{)\\S+"))
                .ifPresent(url -> {
                    throw url.fault("A webhook is an http or https address, or ${VARIABLE}. Change it.");
                });
        return new Chain(
                entry.keyAsObject(),
                requireNonNullElse(entry.text("group"), ""),
                requireNonNullElse(entry.text("description"), ""),
                start(entry.find(START).orElse(entry.having(List.of()))),
                entry.number("parallel").orElse(USUAL_PARALLEL),
                entry.is("handled-errors", "success"),
                entry.text("webhook"),
                all);
    }

    private static Chain.Start start(Node start) {
        // The machine's zone would differ from one loader to the next, and UTC is seldom what is meant.
        ZoneId zone = start.has("cron") || start.has("zone") ? zone(start.get("zone")) : ZoneId.of("UTC");
        start.find("cron").ifPresent(cron -> cron.at(() -> new Cron(cron.text(), zone)));
        return new Chain.Start(
                start.text("cron"),
                zone,
                start.oneOrMore("events").stream().map(Node::object).toList(),
                start.is("paused", "true"));
    }

    private static ZoneId zone(Node zone) {
        try {
            return ZoneId.of(zone.text());
        } catch (DateTimeException e) {
            throw zone.fault("'%s' is no time zone. Write it as Europe/Berlin or UTC.".formatted(zone.text()));
        }
    }

    private Chain.Step step(Node step, @Nullable Node above, Section<Chain.Step> steps) {
        if (step.keyAsObject().equals(START)) {
            throw step.fault("'start' stands for the beginning of a run. Rename the step.");
        }
        List<ChainStep.Link> after = links(step, above, steps);
        Set<String> earlier = new LinkedHashSet<>();
        addEarlier(after, steps, earlier);
        Action action = actions.read(step, earlier);
        return new Chain.Step(
                step.keyAsObject(),
                action,
                Coded.of(ChainStep.Join.class, requireNonNullElse(step.text("join"), "and")),
                after,
                step.number("retries").orElse(0),
                step.time("retry-after").orElse(USUAL_PAUSE),
                step.time("timeout").orElse(action instanceof Action.Subchain ? null : USUAL_TIMEOUT));
    }

    private static List<ChainStep.Link> links(Node step, @Nullable Node above, Section<Chain.Step> steps) {
        if (step.is("after", START) || (above == null && !step.has("after"))) {
            return List.of();
        }
        if (!step.has("after")) {
            return List.of(link(step, steps.get(requireNonNull(above).key()), ChainStep.Link.SUCCESS));
        }
        boolean isMap = step.get("after").isMap();
        return step.oneOrMore("after").stream()
                .map(each -> each.at(() -> link(
                        each,
                        steps.get(isMap ? each.key() : each.text()),
                        isMap ? each.text().toLowerCase(Locale.ROOT) : ChainStep.Link.SUCCESS)))
                .toList();
    }

    private static ChainStep.Link link(Node place, Chain.Step from, String on) {
        // After a decision, a link on success would be followed whatever was decided.
        Stream<String> successes = from.action() instanceof Action.Decide decision
                ? Stream.concat(decision.branches().keySet().stream(), Stream.of(Action.Decide.OTHERWISE))
                : Stream.of(ChainStep.Link.SUCCESS);
        List<String> outcomes = Stream.concat(successes, Stream.of(ChainStep.Link.ERROR, ChainStep.Link.ALWAYS))
                .toList();
        if (!outcomes.contains(on)) {
            throw place.fault("No step can follow %s on '%s'. Write after: {%1$s: X}, where X is one of: %s."
                    .formatted(from.name(), on, String.join(", ", outcomes)));
        }
        return new ChainStep.Link(from.name(), on);
    }

    private static void addEarlier(List<ChainStep.Link> links, Section<Chain.Step> steps, Set<String> earlier) {
        for (ChainStep.Link link : links) {
            if (earlier.add(link.step())) {
                addEarlier(steps.get(link.step()).after(), steps, earlier);
            }
        }
    }
}
