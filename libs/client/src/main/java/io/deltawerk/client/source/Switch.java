package io.deltawerk.client.source;

/** The body of a DataSource's activation or deactivation. */
public record Switch(boolean active) {}
