package io.deltawerk.system.model;

import io.deltawerk.system.TestLandscape;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random steps against a real landscape, compared with a model that shares no code with the product. Choose others
 * with {@code -Ddeltawerk.model.seeds=7,8,9 -Ddeltawerk.model.steps=500}.
 */
class ModelTest {
    static Stream<Long> seeds() {
        return Stream.of(System.getProperty("deltawerk.model.seeds", "1").split(","))
                .map(Long::valueOf);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theLandscapeAgreesWithTheModelAfterEveryStep(long seed) {
        run(seed, landscape -> new Simulation(landscape.api(), seed));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void targetsEndUpRightThroughInitsRepairsFieldChangesAndRestores(long seed) {
        run(seed, landscape -> new Upkeep(landscape, seed));
    }

    private static void run(long seed, Function<TestLandscape, Steps> begin) {
        try (TestLandscape landscape = TestLandscape.start()) {
            run(seed, begin.apply(landscape));
        }
    }

    static void run(long seed, Steps steps) {
        for (int step = 1; step <= Integer.getInteger("deltawerk.model.steps", 200); step++) {
            try {
                steps.step();
                steps.compare();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "Seed %d, step %d: %s%nThe last steps:%n%s"
                                .formatted(seed, step, e, steps.journal().lastEntries()),
                        e);
            }
        }
    }
}
