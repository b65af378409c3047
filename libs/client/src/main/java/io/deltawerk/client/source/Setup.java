package io.deltawerk.client.source;

/**
 * A filled setup table: rows of a DataSource as they were at a cut.
 *
 * @param version the DataSource's, when it was filled
 * @param ofApplication whether a user filled it ahead
 */
public record Setup(long id, String dataSource, int version, Cut cut, long rows, boolean ofApplication) {}
