package io.deltawerk.loader.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A system that the loader reads by itself.
 *
 * @param address of OData services, or of a database. It, the user and the password may name variables as ${NAME}.
 * @param client SAP's, for OData
 * @param amounts {@code true} or {@code sap-internal}
 */
public record Source(
        String name,
        boolean isOData,
        String address,
        @Nullable String user,
        @Nullable String password,
        @Nullable Path driver,
        @Nullable String client,
        @Nullable String amounts,
        int pageSize,
        int retries) {

    /** With the values of the loader's environment. */
    public String expanded(String text) {
        return Environment.expand(text, "the source '%s'".formatted(name));
    }

    @Override
    public String toString() {
        return name;
    }
}
