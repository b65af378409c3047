package io.deltawerk.schemas.delta;

/** The names of LUWs, as the records of a delta topic have them. */
public final class Luws {
    public static final String DIRECT = "direct-";
    public static final String COLLECTIVE = "collective-";

    private Luws() {}

    public static String direct(int lane, long number) {
        return DIRECT + lane + "-" + number;
    }

    public static String collective(long id) {
        return COLLECTIVE + id;
    }
}
