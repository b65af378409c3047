package io.deltawerk.client.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which rows a setup table is to hold.
 *
 * @param selections a row must meet all conditions of one of them
 */
public record SetupOrder(List<List<String>> selections) {
    public static final SetupOrder ALL = where(List.of());

    public SetupOrder {
        selections = selections.stream().map(List::copyOf).toList();
    }

    /** Each condition is {@code F=V}, {@code F=A,B} or {@code F=A..B}. */
    public static SetupOrder where(List<String> conditions) {
        return new SetupOrder(List.of(conditions));
    }

    /** Only those of these rows that also meet the conditions. */
    public SetupOrder and(List<String> conditions) {
        return new SetupOrder(selections.stream()
                .map(selection -> Stream.concat(selection.stream(), conditions.stream())
                        .distinct()
                        .toList())
                .toList());
    }

    /** How messages name a selection. */
    public static String describe(List<String> conditions) {
        return conditions.isEmpty() ? "all rows" : String.join(" and ", conditions);
    }

    public String describe() {
        return selections.stream().map(SetupOrder::describe).collect(joining(", or "));
    }
}
