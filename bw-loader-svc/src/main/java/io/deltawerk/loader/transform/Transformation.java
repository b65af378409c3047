package io.deltawerk.loader.transform;

import io.deltawerk.platform.formula.Formula;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.FieldType;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules between two structures, and what can be told of them without running them. */
public final class Transformation {
    /**
     * What one rule reads.
     *
     * @param field the target's that it fills; null for a filter, a check or a routine on whole rows
     * @param tables those that it looks up
     */
    public record Dependency(@Nullable String field, String how, List<String> reads, Set<String> tables) {}

    private final Structure input;
    private final Structure output;
    private final Rules rules;
    private final Set<String> reads = new LinkedHashSet<>();
    private final Map<String, String> copied = new LinkedHashMap<>();
    private final Map<String, String> changing = new LinkedHashMap<>();

    private final List<Dependency> dependencies = new ArrayList<>();
    private final List<String> owner;
    private @Nullable String changingRows;
    private boolean runsRoutines;

    /** The formulas were checked one by one. */
    public Transformation(
            Structure input,
            List<String> inputKey,
            Structure output,
            List<String> outputKey,
            Rules rules,
            RuleScope scope) {
        this.input = input;
        this.output = output;
        this.rules = rules;
        Stream.concat(Stream.of(rules.filter()), rules.groups().stream().map(Rules.Group::filter))
                .filter(Objects::nonNull)
                .forEach(
                        filter -> note(null, "filter " + filter, scope.compile(filter), cause -> changingRows = cause));
        rules.checks()
                .forEach(check ->
                        note(null, "check " + check.condition(), scope.compile(check.condition()), cause -> {}));
        for (int i = 0; i < output.size(); i++) {
            examine(i, scope);
        }
        List<String> kept = inputKey.stream()
                .flatMap(field -> outputKey.stream()
                        .filter(own -> field.equals(copied.get(own)))
                        .limit(1))
                .toList();
        owner = kept.size() == inputKey.size() ? kept : List.of();
        for (Routine<?> routine : rules.rowRoutines()) {
            note(null, routine);
            copied.keySet().retainAll(owner);
            if (!routine.isPure()) {
                changingRows = describe(routine);
                output.names().stream()
                        .filter(field -> !owner.contains(field))
                        .forEach(field -> changing.put(field, describe(routine)));
            }
        }
        reads.addAll(inputKey);
    }

    public Structure input() {
        return input;
    }

    public Structure output() {
        return output;
    }

    Rules rules() {
        return rules;
    }

    /** The input's fields that must be decoded. */
    public Collection<String> reads() {
        return runsRoutines ? input.names() : reads;
    }

    public List<Dependency> dependencies() {
        return dependencies;
    }

    /** The fields that have the value of one of the input's, with its name. */
    public Map<String, String> copied() {
        return copied;
    }

    /** The fields whose value for one record may differ from one load to the next, with what it depends on. */
    public Map<String, String> changing() {
        return changing;
    }

    /** What it depends on whether a record is loaded, beside the record. */
    public @Nullable String changingRows() {
        return changingRows;
    }

    /**
     * The target's key fields that hold the input's whole key, in its order. A record then owns the rows that have its
     * key there, and no routine can change them. Empty if the target's key is coarser.
     */
    public List<String> owner() {
        return owner;
    }

    /** Whether one record may make several rows. */
    public boolean multiplies() {
        return rules.groups().size() > 1 || rules.expert() != null;
    }

    /** Whether it passes every image on as it is. */
    public boolean isIdentity() {
        return input.fields().equals(output.fields())
                && output.names().stream().allMatch(field -> field.equals(copied.get(field)))
                && !runsRoutines
                && !multiplies()
                && rules.filter() == null
                && rules.groups().get(0).filter() == null
                && rules.checks().isEmpty();
    }

    /** Whether both fill a field of their target with constants, and never with the same. */
    public boolean keepsApartFrom(Transformation other, String field) {
        List<Rules.Rule> ours = rulesOf(field);
        List<Rules.Rule> theirs = other.rulesOf(field);
        return Stream.concat(ours.stream(), theirs.stream()).allMatch(Rules.Constant.class::isInstance)
                && Collections.disjoint(ours, theirs);
    }

    private List<Rules.Rule> rulesOf(String field) {
        return rules.groups().stream()
                .map(group -> group.rules().get(output.position(field)))
                .toList();
    }

    private void examine(int position, RuleScope scope) {
        Field field = output.field(position);
        Set<Rules.Rule> all = new HashSet<>();
        rules.groups().forEach(group -> all.add(group.rules().get(position)));
        for (Rules.Rule rule : all) {
            if (rule instanceof Rules.Computed computed) {
                note(
                        field.name(),
                        input.has(computed.formula()) ? "copy" : computed.formula(),
                        scope.compile(computed.formula()),
                        cause -> changing.put(field.name(), cause));
                String name = computed.formula();
                if (all.size() == 1 && input.has(name) && keepsApart(field, input.field(name))) {
                    copied.put(field.name(), name);
                }
            } else if (rule instanceof Rules.ByRoutine byRoutine) {
                note(field.name(), byRoutine.routine());
                if (!byRoutine.routine().isPure()) {
                    changing.put(field.name(), describe(byRoutine.routine()));
                }
            }
        }
    }

    /** Filling with zeros, for one, makes one value of two. */
    private static boolean keepsApart(Field field, Field from) {
        return field.takesValuesOf(from)
                || (field.type() == FieldType.CHAR && !field.alpha() && from.kind() == FieldType.Kind.TEXT);
    }

    private void note(@Nullable String field, Routine<?> routine) {
        runsRoutines = true;
        dependencies.add(new Dependency(field, "routine " + routine.type().getSimpleName(), input.names(), Set.of()));
    }

    private void note(@Nullable String target, String how, Formula formula, Consumer<String> ifChanging) {
        dependencies.add(new Dependency(
                target, how, formula.reads().stream().map(Field::name).toList(), formula.consults()));
        formula.reads().forEach(field -> reads.add(field.name()));

        formula.consults().stream().findFirst().ifPresent(ifChanging);
    }

    private static String describe(Routine<?> routine) {
        return "the routine %s, which is not @Pure".formatted(routine.type().getSimpleName());
    }
}
