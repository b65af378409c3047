package io.deltawerk.loader.load;

import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.Terms;
import io.deltawerk.platform.selection.Selection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Which requests of its input a target takes, and in what order. It never passes a gap. */
final class Dues {
    /**
     * One request to take.
     *
     * @param numbers what the target holds more afterwards
     * @param snapshot the PSA request to compare the target with, if the input replaces rows
     */
    record Due(
            LoggedRequest input, Numbers numbers, @Nullable Long snapshot) {}

    private final Target target;
    private final List<LoggedRequest> inputs;
    private final Numbers ofInput;
    private final LongPredicate isInPsa;
    private final int neededVersion;
    private final Deque<LoggedRequest> open;

    /**
     * Takes the input's requests that may be owed, oldest first.
     *
     * @param ofInput all that the input has ever taken, also where its requests are gone
     * @param neededVersion since which the DataSource has had all fields that the target needs. Older images have
     *     one empty, and later before images would not cancel them.
     */
    Dues(Target target, List<LoggedRequest> inputs, Numbers ofInput, LongPredicate isInPsa, int neededVersion) {
        this.target = target;
        this.inputs = inputs;
        this.ofInput = ofInput;
        this.isInPsa = isInPsa;
        this.neededVersion = neededVersion;
        this.open = new ArrayDeque<>(inputs);
    }

    /** A request that states all rows spares the target every earlier one. */
    Optional<Due> first(Applied held) {
        for (int i = inputs.size() - 1; i >= 0; i--) {
            LoggedRequest input = inputs.get(i);
            Long snapshot =
                    input.terms().statesEverything() && input.isOwedTo(held.numbers()) ? snapshotOf(input) : null;
            if (snapshot != null && input.terms().version() >= neededVersion) {
                Numbers upToIt = target.readsPsa()
                        ? input.numbers()
                        : ofInput.minus(LoggedRequest.numbersOf(inputs.subList(i + 1, inputs.size())));
                return Optional.of(new Due(input, upToIt.minus(held.numbers()), snapshot));
            }
        }
        boolean logIsWhole = target.readsPsa()
                || ofInput.minus(LoggedRequest.numbersOf(inputs))
                        .minus(held.numbers())
                        .isEmpty();
        return logIsWhole ? next(held) : Optional.empty();
    }

    /** A repeat can close a gap, after which the requests before it fit. */
    Optional<Due> next(Applied held) {
        for (Iterator<LoggedRequest> each = open.iterator(); each.hasNext(); ) {
            LoggedRequest input = each.next();
            if (!input.isOwedTo(held.numbers())) {
                each.remove();
            } else if (held.filled() >= neededVersion && (!target.readsPsa() || fits(input, held))) {
                each.remove();
                return Optional.of(new Due(input, input.numbers().minus(held.numbers()), snapshotOf(input)));
            }
        }
        return Optional.empty();
    }

    /** The id up to which nothing is owed to a target that holds these numbers. */
    long examined(Numbers held) {
        return open.stream()
                .filter(input -> input.isOwedTo(held))
                .findFirst()
                .map(input -> input.id() - 1)
                .orElse(inputs.get(inputs.size() - 1).id());
    }

    /** Whether the target lacks something, once nothing more is due. */
    boolean leavesShort(Applied held) {
        return !ofInput.minus(held.numbers()).isEmpty()
                || open.stream().anyMatch(input -> input.isOwedTo(held.numbers()));
    }

    private boolean fits(LoggedRequest input, Applied held) {
        Terms terms = input.terms();

        if (held.numbers().isEmpty()
                || terms.statesEverything()
                || (terms.replaces() != null && snapshotOf(input) == null)) {
            return false;
        }
        if (terms.start() == null) {
            return true;
        }
        Numbers before = Numbers.upTo(terms.start().cut());
        return input.isDelta()
                ? before.minus(held.numbers()).isEmpty()
                : before.minus(input.numbers()).minus(held.numbers()).isEmpty()
                        && held.numbers().postingsOnly().minus(before).isEmpty();
    }

    private @Nullable Long snapshotOf(LoggedRequest input) {
        List<String> region = input.terms().replaces();
        if (region == null || !Selection.widened(region, target.selectable()).equals(region)) {
            return null;
        }
        Long request =
                target.readsPsa() ? Long.valueOf(input.id()) : input.request().input();
        return request != null && isInPsa.test(request) ? request : null;
    }
}
