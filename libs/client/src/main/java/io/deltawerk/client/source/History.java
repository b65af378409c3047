package io.deltawerk.client.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which postings of a DataSource the source system vouches for. A restored source gives numbers out again, so a
 * posting also names its epoch, and each epoch ends where the next begins.
 *
 * @param changes what leads from the shipped DataSource to its present version
 * @param epochs since it was last activated, oldest first
 * @param cut all that is posted now
 */
public record History(boolean active, List<FieldChange> changes, List<Epoch> epochs, Cut cut) {
    /** One begins with each start of the source, each change to a DataSource, and whenever numbers have gone back. */
    public record Epoch(long id, Cut start) {}

    public long currentEpoch() {
        return epochs.get(epochs.size() - 1).id();
    }

    /** Whether the postings up to a cut, as they were in that epoch, are all part of this history. */
    public boolean holds(long epoch, Cut then) {
        for (int i = 0; i < epochs.size(); i++) {
            if (epochs.get(i).id() == epoch) {
                return then.lanes() == cut.lanes()
                        && (i + 1 < epochs.size() ? epochs.get(i + 1).start() : cut).includes(then);
            }
        }
        return false;
    }

    /** The last number of each epoch in a lane. The current one has no end. */
    public Map<Long, Long> ends(int lane) {
        Map<Long, Long> ends = new HashMap<>();
        for (int i = 0; i < epochs.size(); i++) {
            ends.put(
                    epochs.get(i).id(),
                    i + 1 < epochs.size() ? epochs.get(i + 1).start().number(lane) : Long.MAX_VALUE);
        }
        return ends;
    }
}
