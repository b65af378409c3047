package io.deltawerk.loader.cockpit;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.deltawerk.client.Addresses;
import io.deltawerk.client.warehouse.CockpitTicket;
import io.deltawerk.loader.Upstream;
import io.deltawerk.platform.PlatformProperties;
import io.deltawerk.platform.web.TokenFilter;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Gets the token into a browser. A link would keep it in the history, so a link holds a ticket that works once. */
@RestController
final class SignIn {
    private static final Duration LIFE = Duration.ofMinutes(5);
    private static final int MOST_TICKETS = 100;

    /** {@code token} is given only for a ticket. */
    record Session(
            boolean admitted, boolean alone, @Nullable String token) {}

    private final PlatformProperties platform;
    private final Upstream upstream;
    private final TokenFilter tokens;
    private final Cache<String, Boolean> tickets = CacheBuilder.newBuilder()
            .expireAfterWrite(LIFE)
            .maximumSize(MOST_TICKETS)
            .build();

    SignIn(PlatformProperties platform, Upstream upstream, TokenFilter tokens) {
        this.platform = platform;
        this.upstream = upstream;
        this.tokens = tokens;
    }

    @Operation(summary = "Make a ticket that signs one browser in to the cockpit, within five minutes")
    @PostMapping("/api/v1/warehouse/cockpit-tickets")
    CockpitTicket issue() {
        String ticket = UUID.randomUUID().toString();
        tickets.put(ticket, true);
        return new CockpitTicket(ticket);
    }

    @Hidden
    @PostMapping(Addresses.COCKPIT_PATH + "session")
    Session session(@RequestHeader(name = "Ticket", defaultValue = "") String ticket, HttpServletRequest request) {
        boolean isRedeemed = tickets.asMap().remove(ticket) != null;
        boolean admitted = isRedeemed || tokens.admits(request);
        return new Session(admitted, admitted && upstream.isAbsent(), isRedeemed ? platform.token() : null);
    }
}
