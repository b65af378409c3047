package io.deltawerk.loader.model;

import io.deltawerk.schemas.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a model file name secrets as ${NAME}, in place of holding them. */
public final class Environment {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    private Environment() {}

    /** With the values of the loader's environment. {@code user} is what needs them. */
    public static String expand(String text, String user) {
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String value = System.getenv(variable.group(1));
            if (value == null) {
                throw Refusal.conflict(
                        "Cannot use %s: the loader's environment has no variable %s. Set it, and start the loader again."
                                .formatted(user, variable.group(1)));
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
