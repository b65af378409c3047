package io.deltawerk.platform.testing;

/** A bean of this type says that the landscape's data is throw-away. No setting can make one. */
public final class TestMode {
    /** What a service does on a reset. All clear in their {@code @Order}, and then resume in the reverse one. */
    public interface Resettable {
        int CHAINS = 0;
        int LOADER = 1;
        int SOURCE = 2;
        int QUEUE = 3;

        void clear();

        default void resume() {}
    }
}
