package io.deltawerk.client.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Targets compared with the source at one cut.
 *
 * @param notes where a selection had to be widened
 */
public record Reconciliation(List<Target> targets, List<String> notes) {
    public enum Verdict {
        @JsonProperty("equal")
        EQUAL,
        /** Nothing differs but what is absent by record. */
        @JsonProperty("incomplete")
        INCOMPLETE,
        @JsonProperty("different")
        DIFFERENT,
        /** The target could not be brought to the cut, so it was not compared. */
        @JsonProperty("unproven")
        UNPROVEN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The verdict on one target.
     *
     * @param sourceRows how many rows were read from the source at the cut
     * @param differingRows how many rows of a DSO, or groups of a cube, differ
     * @param absentRows how many more differ by record: after an init without data, a selective deletion or a new field
     * @param differences those of the first hundred differing rows
     * @param documents the first hundred documents that differ in a DSO
     * @param note the cause of an unproven target, or how to mend another
     */
    public record Target(
            String name,
            Verdict verdict,
            long sourceRows,
            long differingRows,
            long absentRows,
            List<Difference> differences,
            List<String> documents,
            @Nullable String note) {
        public static Target unproven(String name, long sourceRows, String cause) {
            return new Target(name, Verdict.UNPROVEN, sourceRows, 0, 0, List.of(), List.of(), cause);
        }
    }

    /**
     * One value that differs.
     *
     * @param row the key of a DSO row, or the characteristics of a cube's group, by field
     * @param field {@code (row)} where the whole row is {@code missing} on one side and {@code present} on the other
     */
    public record Difference(Map<String, String> row, String field, String source, String target) {}

    /** Whether no target is different or unproven. */
    public boolean nothingDiffers() {
        return targets.stream()
                .allMatch(target -> target.verdict() == Verdict.EQUAL || target.verdict() == Verdict.INCOMPLETE);
    }
}
