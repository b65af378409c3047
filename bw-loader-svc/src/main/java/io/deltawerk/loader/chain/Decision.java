package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.platform.formula.Formula;
import io.deltawerk.platform.formula.ValueType;
import io.deltawerk.schemas.Refusal;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The formulas of a decision. They read the day and hour in the chain's zone, and the results of earlier steps. */
public final class Decision {
    private record Circumstances(ZonedDateTime time, Function<String, StepState> states) {}

    private Decision() {}

    /** Refuses a formula that is no condition over these steps. */
    public static Formula compile(String formula, Collection<String> earlierSteps) {
        return Formula.compile(formula, name -> resolve(name, earlierSteps)).expect(ValueType.CONDITION);
    }

    static String branch(Action.Decide decision, ZonedDateTime time, Map<String, StepState> states) {
        Object[] row = {new Circumstances(time, step -> requireNonNull(states.get(step)))};
        return decision.branches().entrySet().stream()
                .filter(branch -> compile(branch.getValue(), states.keySet()).holdsFor(row))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Action.Decide.OTHERWISE);
    }

    private static Formula resolve(String name, Collection<String> earlierSteps) {
        int dot = name.indexOf('.');
        String step = name.substring(0, Math.max(0, dot)).toLowerCase(Locale.ROOT);
        if (dot >= 0 && !earlierSteps.contains(step)) {
            throw Refusal.notFound("step before the decision", step, earlierSteps);
        }
        return switch (name.substring(Math.max(0, dot))) {
            case "TODAY" -> of(ValueType.DATE, now -> now.time().toLocalDate());
            case "HOUR" ->
                of(ValueType.NUMBER, now -> BigDecimal.valueOf(now.time().getHour()));
            case ".ROWS" -> of(ValueType.NUMBER, now -> rowsOf(now.states().apply(step)));
            case ".OUTPUT" ->
                of(ValueType.TEXT, now -> now.states().apply(step).result().output());
            case ".FAILED" ->
                of(ValueType.CONDITION, now -> now.states().apply(step).status() == StepStatus.RED);
            default ->
                throw Refusal.notFound(
                        "name", name, List.of("TODAY", "HOUR", "STEP.ROWS", "STEP.OUTPUT", "STEP.FAILED"));
        };
    }

    /** An earlier attempt may have moved rows and not told, so no branch for "nothing new" is taken after one. */
    private static BigDecimal rowsOf(StepState state) {
        return BigDecimal.valueOf(Math.max(state.result().rows(), state.tries().attempts() > 1 ? 1 : 0));
    }

    private static Formula of(ValueType type, Function<Circumstances, Object> value) {
        return new Formula(type, Set.of(), null, row -> value.apply((Circumstances) row[0])).consulting(Formula.CLOCK);
    }
}
