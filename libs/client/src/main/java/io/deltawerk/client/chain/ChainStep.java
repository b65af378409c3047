package io.deltawerk.client.chain;

import io.deltawerk.client.http.Coded;
import java.util.List;

/**
 * A step as the model has it.
 *
 * @param kind the key that names its work, such as {@code load}
 * @param after none for a step that begins with the run
 */
public record ChainStep(String name, String kind, String detail, Join join, List<Link> after) {
    /** How many of its links must be followed before a step runs. It runs once. */
    public enum Join implements Coded {
        /** All. */
        AND,
        /** At least one, when no other can still come. */
        OR,
        /** The first. */
        XOR
    }

    /** {@code on} is one of the constants, or a branch of a decision. */
    public record Link(String step, String on) {
        public static final String SUCCESS = "success";
        public static final String ERROR = "error";
        public static final String ALWAYS = "always";
    }
}
