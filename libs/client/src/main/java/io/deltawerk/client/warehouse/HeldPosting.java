package io.deltawerk.client.warehouse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A posting in an error stack.
 *
 * @param request the one that held it
 * @param key the fields that identify a row of the DTP's input
 * @param numbers its fields that hold numbers
 * @param images in the format of the DTP's input, with ROCANCEL, and with any corrections
 */
public record HeldPosting(
        long id,
        String dtp,
        @Nullable String source,
        long request,
        String document,
        boolean discarded,
        String cause,
        List<String> key,
        List<String> numbers,
        List<Map<String, String>> images) {}
