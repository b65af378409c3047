package io.deltawerk.loader.chain;

/**
 * What an attempt at a step came to.
 *
 * @param rows how many postings, images or rows it moved
 * @param output the last line of a system command, or the branch of a decision
 */
public record Result(Kind kind, String message, long rows, String output) {
    static final Result NONE = of(Kind.SUCCESS, "");

    public enum Kind {
        SUCCESS,
        FAILURE,
        /** Not the step's fault: its loader died, or a service did not answer. */
        INTERRUPTION,
        /** It was given up while it worked. */
        ABANDONED,
        /** A subchain that a user has ended, and that no retry may bring back. */
        CANCELLED,
        /** A subchain with a step whose outcome is unknown. */
        UNKNOWN
    }

    public static Result of(Kind kind, String message) {
        return new Result(kind, message, 0, "");
    }

    public static Result success(long rows, String message) {
        return new Result(Kind.SUCCESS, message, rows, "");
    }
}
