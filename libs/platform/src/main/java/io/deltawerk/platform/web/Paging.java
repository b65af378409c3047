package io.deltawerk.platform.web;

import io.deltawerk.schemas.Refusal;

/** The bounds of lists that come in pages. */
public final class Paging {
    /** The default of a parameter {@code before}. */
    public static final String NO_END = "" + Long.MAX_VALUE;

    private Paging() {}

    public static int limit(long asked, int most, String things) {
        if (asked < 1 || asked > most) {
            throw Refusal.badInput("Cannot list %d %s. Choose a limit from 1 to %d.".formatted(asked, things, most));
        }
        return (int) asked;
    }
}
