package io.deltawerk.client.trace;

import java.util.List;

/**
 * Where something comes from, and where it is used, each over all steps.
 *
 * @param fields those of an object
 */
public record Lineage(Found subject, List<Found> fields, List<Link> comesFrom, List<Link> usedBy) {
    /** {@code how} is a formula, or a word such as copy, lookup or step. */
    public record Link(Found from, Found to, String how) {}
}
