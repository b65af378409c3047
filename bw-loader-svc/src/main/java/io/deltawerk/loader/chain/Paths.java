package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.chain.ChainStep;
import io.deltawerk.client.chain.StepStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Which steps of a run its links lead to. It is derived from the steps' states, so a repair need not undo it. */
final class Paths {
    private enum Answer {
        YES,
        NO,
        NOT_YET
    }

    private final Map<String, StepState> states;
    private final Map<String, Answer> reached = new HashMap<>();

    Paths(Chain chain, Map<String, StepState> states) {
        this.states = states;
        chain.steps().forEach(step -> reached.put(step.name(), join(step)));
    }

    boolean leadTo(Chain.Step step) {
        return reached.get(step.name()) == Answer.YES;
    }

    boolean bypass(Chain.Step step) {
        return reached.get(step.name()) == Answer.NO;
    }

    private Answer join(Chain.Step step) {
        Set<Answer> links = step.after().stream().map(this::isFollowed).collect(Collectors.toSet());
        List<Answer> precedence = switch (step.join()) {
            case AND -> List.of(Answer.NO, Answer.NOT_YET, Answer.YES);
            case OR -> List.of(Answer.NOT_YET, Answer.YES, Answer.NO);
            case XOR -> List.of(Answer.YES, Answer.NOT_YET, Answer.NO);
        };
        return precedence.stream().filter(links::contains).findFirst().orElse(Answer.YES);
    }

    private Answer isFollowed(ChainStep.Link link) {
        // A step that was skipped ahead, or that a repair has spared, still waits for its turn.
        Answer turn = requireNonNull(reached.get(link.step()));
        if (turn != Answer.YES) {
            return turn;
        }
        StepState state = requireNonNull(states.get(link.step()));
        boolean failed = state.status() == StepStatus.RED;
        if (!failed && state.status() != StepStatus.GREEN && state.status() != StepStatus.SKIPPED) {
            return Answer.NOT_YET;
        }
        boolean fits = switch (link.on()) {
            case ChainStep.Link.ALWAYS -> true;
            case ChainStep.Link.ERROR -> failed;
            case ChainStep.Link.SUCCESS -> !failed;
            default -> !failed && link.on().equals(state.result().output());
        };
        return fits ? Answer.YES : Answer.NO;
    }
}
