package io.deltawerk.client.http;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A call was refused or failed. The message is the server's, and is meant for the user. */
public final class ApiException extends RuntimeException {
    /** Nobody answered, so nothing was done. */
    public static final String UNAVAILABLE = "UNAVAILABLE";

    /** The connection broke after the call was sent, so it may have taken effect. */
    public static final String OUTCOME_UNKNOWN = "OUTCOME_UNKNOWN";

    private static final long serialVersionUID = 1L;

    private final String code;

    public ApiException(Problem problem, @Nullable Throwable cause) {
        super(problem.message(), cause);
        this.code = problem.code();
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** Whether it came of a service that did not answer, and not of the call. */
    public boolean mayPass() {
        return mayPass(code);
    }

    public static boolean mayPass(String code) {
        return code.equals(UNAVAILABLE) || code.equals(OUTCOME_UNKNOWN);
    }
}
