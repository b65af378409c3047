package io.deltawerk.client.queue;

import io.deltawerk.client.source.Cut;
import java.util.List;

/**
 * A selection that a subscriber gets deltas for.
 *
 * @param where conditions that must all hold; none for all rows
 * @param cut its deltas begin after this
 */
public record Init(List<String> where, Cut cut) {}
