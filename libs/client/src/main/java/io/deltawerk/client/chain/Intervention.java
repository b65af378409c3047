package io.deltawerk.client.chain;

import io.deltawerk.client.http.Coded;

/** What a user can do to a run. */
public enum Intervention implements Coded {
    /** A failed step runs again, and the run goes on from there. Without a step: all that are red. */
    REPAIR,
    /** A step runs again, and so do all after it. */
    REPEAT,
    SKIP,
    GREEN,
    APPROVE,
    REJECT,
    /** Ends the run red. */
    CANCEL
}
