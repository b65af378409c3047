package io.deltawerk.client.queue;

import org.jspecify.annotations.Nullable;

/** How often an application's collective run is due. Null is never: it then runs only when asked. */
public record Schedule(@Nullable Long everySeconds) {}
