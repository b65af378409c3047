package io.deltawerk.client.source;

import java.util.List;

/**
 * What filling an application's setup tables did.
 *
 * @param notes DataSources that were left out, and tables that were resumed
 */
public record SetupRun(List<SetupLog> setups, List<String> notes) {}
