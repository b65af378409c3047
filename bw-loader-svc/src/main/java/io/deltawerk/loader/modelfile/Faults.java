package io.deltawerk.loader.modelfile;

import static java.util.stream.Collectors.joining;

import io.deltawerk.schemas.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** Collects all faults of a model, so that one run reports them. */
final class Faults {
    private final Set<Fault> found = new TreeSet<>(
            Comparator.comparing(Fault::file).thenComparingInt(Fault::line).thenComparing(Fault::describe));

    void add(Fault fault) {
        if (fault.line() > 0) {
            found.add(fault);
        }
    }

    void addAll(Faults others) {
        found.addAll(others.found);
    }

    /** Empty if the work finds a fault. One without a place gets the node's. */
    <T> Optional<T> attempt(Node place, Supplier<T> work) {
        try {
            return Optional.of(place.at(work));
        } catch (Fault fault) {
            add(fault);
            return Optional.empty();
        }
    }

    /** Does the work for all items before it gives up. */
    <I, T> List<T> each(Collection<I> items, Function<I, Node> place, Function<I, T> work) {
        List<T> results = new ArrayList<>();
        items.forEach(item -> attempt(place.apply(item), () -> work.apply(item)).ifPresent(results::add));
        if (results.size() < items.size()) {
            throw Fault.following();
        }
        return results;
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    void refuseIfAny() {
        if (!found.isEmpty()) {
            throw Refusal.badInput(found.stream()
                    .map(Fault::describe)
                    .collect(joining("\n", "Cannot use the model: it has %d fault(s).\n".formatted(found.size()), "")));
        }
    }
}
