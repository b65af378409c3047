package io.deltawerk.system.chain;

import static org.awaitility.Awaitility.await;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.system.staging.OnStagingLandscape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** What the tests of chains share. */
abstract class OnChains extends OnStagingLandscape {
    static final String SALES = """
            dso: {items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR]}}
            cubes: {sales: {from: items, characteristics: [VKORG], key-figures: [NETWR]}}
            """;

    static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    /** By step, as {@code status} or {@code status/attempts}. */
    Map<String, String> steps(Object run) {
        return api().chains().run(run).steps().stream()
                .collect(Collectors.toMap(
                        step -> step.step().name(),
                        step -> step.status().code() + (step.attempts() > 1 ? "/" + step.attempts() : "")));
    }

    void awaitStep(Object run, String step, String status) {
        eventually(() -> steps(run).get(step).equals(status));
    }

    ChainRun.Status awaitEnd(Object run) {
        eventually(() -> api().chains().run(run).status().hasEnded());
        return api().chains().run(run).status();
    }

    /** It appears at once, and as written so many seconds ago. */
    void deliver(String name, int secondsAgo, String content) throws IOException {
        Path draft = Files.setLastModifiedTime(
                save(modelFolder.resolve("draft"), content),
                FileTime.from(Instant.now().minusSeconds(secondsAgo)));
        Files.move(draft, modelFolder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
