package io.deltawerk.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.deltawerk.client.http.Problem;
import io.deltawerk.platform.PlatformProperties;
import io.deltawerk.platform.testing.TestMode;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Lets a call through only with the API token. The health check and the cockpit's files are open, and so is all in test
 * mode.
 */
@Order(TokenFilter.ORDER)
public final class TokenFilter extends OncePerRequestFilter {
    /** Only faults come earlier. */
    public static final int ORDER = Ordered.HIGHEST_PRECEDENCE + 1;

    private static final Problem NO_TOKEN = new Problem(
            "UNAUTHORIZED",
            "Cannot accept the call: its token is missing or wrong. Send the content of the file 'token' in the data "
                    + "folder as 'Authorization: Bearer ...', or set DELTAWERK_TOKEN for the command line.");
    private static final Problem NO_PASSWORD = new Problem(
            "UNAUTHORIZED",
            "Cannot accept the call: its password is missing or wrong. Use Basic authentication with any user name, "
                    + "and the content of the file 'token' in the data folder as the password.");

    /** Paths that a service answers without the token. They are tested as they were sent, and must match exactly. */
    public interface OpenPaths {
        boolean contain(String path);
    }

    private final byte[] token;
    private final List<OpenPaths> openPaths;
    private final boolean open;

    public TokenFilter(PlatformProperties properties, Optional<TestMode> testMode, List<OpenPaths> openPaths) {
        this.openPaths = openPaths;
        this.token = properties.token().getBytes(UTF_8);
        this.open = testMode.isPresent();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String path = request.getRequestURI();
        if (admits(request)
                || path.equals("/actuator/health")
                || openPaths.stream().anyMatch(paths -> paths.contain(path))) {
            chain.doFilter(request, response);
            return;
        }
        boolean rest = Protocol.of(request) == Protocol.REST;
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, rest ? "Bearer" : "Basic realm=\"Deltawerk\"");
        Problems.send(rest ? NO_TOKEN : NO_PASSWORD, request, response);
    }

    /** A browser sends a password again unasked, so the REST API takes none. */
    public boolean admits(HttpServletRequest request) {
        return open
                || Credentials.of(request)
                        .filter(given -> given.user() == null || Protocol.of(request) != Protocol.REST)
                        .filter(given -> MessageDigest.isEqual(given.secret().getBytes(UTF_8), token))
                        .isPresent();
    }
}
