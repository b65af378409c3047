package io.deltawerk.client.chain;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry in the log of a run. {@code step} is null for the run as a whole. */
public record LogLine(long id, Instant at, @Nullable String step, String text) {}
