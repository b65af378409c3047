package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.Intervention;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.loader.modelfile.ModelFiles;
import io.deltawerk.schemas.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of a run, without a scheduler. */
class RunTest {
    private static final Instant NOW = Instant.parse("2027-01-31T23:30:00Z");
    private static final String WORK = "cleanup: all, older-than: 1d";

    @TempDir
    Path folder;

    private Run run;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            and | SUCCESS | SUCCESS | planned ready     | GREEN
            and | SUCCESS | FAILURE | planned unreached | RED
            and | FAILURE | SUCCESS | unreached unreached | RED
            or  | SUCCESS | FAILURE | planned ready     | RED
            or  | FAILURE | FAILURE | planned unreached | RED
            xor | SUCCESS | SUCCESS | ready ready       | GREEN
            xor | FAILURE | SUCCESS | planned ready     | RED
            """)
    void joins(String join, Result.Kind first, Result.Kind second, String expected, ChainRun.Status verdict)
            throws IOException {
        start("steps: {a: {W}, b: {W, after: start}, c: {W, after: [a, b], join: %s}}".formatted(join));
        assertThat(beginAll()).containsExactly("a", "b");
        end("a", first);
        String between = standing("c");
        end("b", second);
        assertThat(between + " " + standing("c")).isEqualTo(expected);
        finish();
        assertThat(run.verdict()).isEqualTo(verdict);
        assertThat(state("c").tries().attempts()).isEqualTo(expected.endsWith("unreached") ? 0 : 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            failure | {a: error}           | c | RED   | 1
            success | {a: error}           | c | GREEN | 0
            success | {a: always}          | c | RED   | 1
            success | {a: error, b: error} |   | RED   | 1
            """)
    void anErrorCountsAsSuccessOnlyIfAStepHasHandledIt(
            String counts, String after, String ran, ChainRun.Status verdict, int alarms) throws IOException {
        start("handled-errors: %s, steps: {a: {W}, b: {W, after: start}, c: {W, after: %s}}".formatted(counts, after));
        beginAll();
        end("a", Result.Kind.FAILURE);
        end("b", Result.Kind.SUCCESS);
        assertThat(String.join("", finish())).isEqualTo(requireNonNullElse(ran, ""));
        run.alarmForUnhandled();
        assertThat(run.verdict()).isEqualTo(verdict);
        assertThat(run.events()).filteredOn(Run.Event::alarms).hasSize(alarms);
    }

    @Test
    void stepsThatOnlyWaitTakeNoPlaceButInASerialRun() throws IOException {
        String chain =
                "parallel: 2, steps: {ask: {approval: ok}, a: {W, after: start}, b: {W, after: start}, c: {W, after: start}}";
        start(chain);
        assertThat(beginAll()).containsExactly("ask", "a", "b");
        end("b", Result.Kind.SUCCESS);
        assertThat(beginAll()).containsExactly("c");
        run = new Run(1, Run.Stored.fresh(read(chain), true), NOW);
        assertThat(beginAll()).containsExactly("ask");
    }

    @Test
    void aDecisionGoesByTheChainsZoneAndTheFirstBranchThatHolds() throws IOException {
        start("""
                start: {zone: Europe/Berlin}, steps: {a: {W},
                  d: {decide: {empty: a.ROWS == 0, february: 'month(TODAY) == "202702" && HOUR == 0', any: a.ROWS > 0}}}
                """);
        beginAll();
        run.end(step("a"), Result.success(3, ""));
        assertThat(run.decide((Action.Decide) step("d").action()).output()).isEqualTo("february");
    }

    @Test
    void anOutageUsesNoRetryUntilItHasLasted() throws IOException {
        start("steps: {a: {W, retries: 1, retry-after: 1h}}");
        for (int attempt = 1; attempt <= 8; attempt++) {
            later(Duration.ofHours(1));
            assertThat(beginAll()).as("attempt %d", attempt).containsExactly("a");
            end("a", Result.Kind.INTERRUPTION);
        }
        assertThat(run.verdict()).isEqualTo(ChainRun.Status.RED);
    }

    @Test
    void aCommandWithAnUnknownOutcomeRunsAgainOnlyByName() throws IOException {
        start("steps: {a: {W}, x: {command: pay, retries: 3, after: {a: always}}, tidy: {W, after: {x: always}}}");
        beginAll();
        end("a", Result.Kind.FAILURE);
        beginAll();
        end("x", Result.Kind.INTERRUPTION);
        assertThat(finish()).isEmpty();
        intervene(Intervention.REPAIR, null);
        assertThat(finish()).containsExactly("a");
        intervene(Intervention.REPEAT, "a");
        assertThat(finish()).containsExactly("a");
        assertThat(run.verdict()).isEqualTo(ChainRun.Status.RED);
        assertThatThrownBy(() -> intervene(Intervention.REPAIR, null))
                .hasMessageContaining("deltawerk chain green 1 x");
        intervene(Intervention.REPAIR, "x");
        assertThat(finish()).containsExactly("x", "tidy");
        assertThat(run.verdict()).isEqualTo(ChainRun.Status.GREEN);
    }

    @Test
    void aRepairSparesLaterCommandsAndKeepsTheOrderAndARepeatRunsThem() throws IOException {
        start("steps: {a: {W}, mail: {command: mail, after: {a: always}}, b: {W}}");
        beginAll();
        end("a", Result.Kind.FAILURE);
        assertThat(finish()).containsExactly("mail", "b");
        intervene(Intervention.REPAIR, null);
        assertThat(beginAll()).containsExactly("a");
        assertThat(finish()).containsExactly("b");
        intervene(Intervention.REPEAT, "a");
        assertThat(finish()).containsExactly("a", "mail", "b");
    }

    @Test
    void aStepThatIsSkippedAheadWaitsForItsTurn() throws IOException {
        start("steps: {a: {W}, b: {W}, c: {W}}");
        intervene(Intervention.SKIP, "b");
        assertThat(beginAll()).containsExactly("a");
        assertThat(finish()).containsExactly("c");
    }

    @Test
    void aCancelledRunStaysSoUntilItIsRepaired() throws IOException {
        start("steps: {a: {W, retries: 2}, b: {W}, alarm: {W, after: {a: error}}}");
        beginAll();
        intervene(Intervention.CANCEL, null);
        intervene(Intervention.GREEN, "a");
        assertThat(finish()).isEmpty();
        assertThat(run.verdict()).isEqualTo(ChainRun.Status.RED);
        intervene(Intervention.REPAIR, null);
        assertThat(finish()).containsExactly("b");
    }

    @Test
    void aRepairFollowsTheModelUnlessACommandWouldComeBackUnderAnotherName() throws IOException {
        start("steps: {pay: {command: pay}, a: {command: wrong}}");
        beginAll();
        end("pay", Result.Kind.SUCCESS);
        beginAll();
        end("a", Result.Kind.FAILURE);
        new Interventions(run, read("steps: {paid: {command: pay}, a: {command: right}}"), "me")
                .apply(Intervention.REPAIR, null);
        assertThat(beginAll()).containsExactly("a");
        end("a", Result.Kind.FAILURE);
        new Interventions(run, read("steps: {pay: {command: pay}, b: {command: right}}"), "me")
                .apply(Intervention.REPAIR, null);
        assertThat(finish()).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            steps: {a: {W, after: b}, b: {W}}                              | a needs itself: a, b, a. Break the circle.
            steps: {a: {chain: c}}                                         | c needs itself
            steps: {a: {W}, b: {W, after: aa}}                             | Cannot find the step 'aa'. Did you mean 'a'?
            steps: {a: {W, hub: x}}                                        | A step does one thing.
            steps: {a: {load: 2LIS_11_VAHDR}}                              | no DSO or cube of the model reads it
            steps: {a: {load: 2LIS_11_VAITM, where: [VKORG=1]}}            | Add 'full: true', or remove 'where'.
            steps: {a: {load: 2LIS_11_VAITM, exit: 1}}                     | 'exit' does not go with 'load'.
            steps: {a: {cleanup: all}}                                     | lacks 'older-than'
            steps: {a: {W, timeout: soon}}                                 | 'soon' is not a time such as 90s
            steps: {a: {command: x, output-has: "("}}                      | This is no regular expression
            steps: {d: {decide: {x: HOUR > 1}}, a: {W}}                    | where X is one of: x, otherwise, error, always.
            steps: {d: {decide: {x: a.ROWS > 1}}, a: {W, after: start}}    | Cannot find the step before the decision 'a'.
            start: {cron: "0 2 * * *"}, steps: {a: {W}}                    | 'start' lacks 'zone'.
            start: {cron: "0 2 * * *", zone: Berlin}, steps: {a: {W}}      | 'Berlin' is no time zone.
            start: {cron: "0 0 2 * * *", zone: UTC}, steps: {a: {W}}       | Give minute, hour, day, month and weekday
            start: {cron: "0 2 30 2 *", zone: UTC}, steps: {a: {W}}        | names a day that never comes
            start: {cron: "0 2 1 * MON", zone: UTC}, steps: {a: {W}}       | names both a day and a weekday
            webhook: "file:///x", steps: {a: {W}}                          | A webhook is an http or https address
            """)
    void aFaultyChainIsRefusedWithItsPlace(String chain, String message) {
        assertThatThrownBy(() -> read(chain)).hasMessageContainingAll("model.yaml:2: ", message);
    }

    /** W stands for some work in the warehouse. */
    private Chain read(String chain) throws IOException {
        Files.writeString(
                folder.resolve("model.yaml"),
                "dso: {items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR]}}\nchains: {c: {%s}}"
                        .formatted(chain.replace("\n", " ").replace("{W", "{" + WORK)));
        return ModelFiles.read(folder).design(Catalog.shipped()).chain("c");
    }

    private void start(String chain) throws IOException {
        run = new Run(1, Run.Stored.fresh(read(chain), false), NOW);
    }

    private void later(Duration time) {
        run = new Run(
                1, run.stored(), requireNonNullElse(state("a").startedAt(), NOW).plus(time));
    }

    private List<String> beginAll() {
        List<String> begun = new ArrayList<>();
        for (Optional<Chain.Step> next = run.next(step -> true); next.isPresent(); next = run.next(step -> true)) {
            run.claim(next.get(), new StepState.Claim(1, 1));
            begun.add(next.get().name());
        }
        return begun;
    }

    /** Lets all succeed, and returns the steps that this begins. */
    private List<String> finish() {
        List<String> begun = new ArrayList<>();
        while (run.verdict() == ChainRun.Status.YELLOW) {
            begun.addAll(beginAll());
            run.steps(StepStatus::isUnderWay).forEach(step -> end(step.name(), Result.Kind.SUCCESS));
        }
        return begun;
    }

    private String standing(String name) {
        return run.next(step(name)::equals).isPresent()
                ? "ready"
                : run.describe().stream()
                        .filter(each -> each.step().name().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .status()
                        .code();
    }

    private void end(String name, Result.Kind how) {
        run.end(step(name), Result.of(how, ""));
    }

    private void intervene(Intervention how, String step) {
        new Interventions(run, run.chain(), "me").apply(how, step);
    }

    private Chain.Step step(String name) {
        return run.chain().step(name);
    }

    private StepState state(String name) {
        return run.state(step(name));
    }
}
