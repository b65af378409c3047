package io.deltawerk.client.chain;

import io.deltawerk.client.http.Coded;

/** Where a step of a run stands. */
public enum StepStatus implements Coded {
    PLANNED,
    RUNNING,
    /** For a file, an approval or a subchain. */
    WAITING,
    GREEN,
    RED,
    /** A system command that may or may not have done its work. Nothing follows it until someone decides. */
    UNKNOWN,
    /** By a user. It counts as a success. */
    SKIPPED,
    /** No link to it was followed. */
    UNREACHED;

    public boolean isUnderWay() {
        return this == RUNNING || this == WAITING;
    }

    public boolean hasFailed() {
        return this == RED || this == UNKNOWN;
    }
}
