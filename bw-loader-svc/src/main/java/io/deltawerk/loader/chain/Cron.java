package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNull;

import io.deltawerk.schemas.Refusal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import org.springframework.scheduling.support.CronExpression;

/**
 * When a chain is due. A time of day comes once a day, also when the clocks change: the first that they skip is moved
 * by
 * the length of the gap, and one that they repeat counts the first time. A schedule for every hour goes by elapsed
 * time.
 */
public final class Cron {
    private static final int FIELDS = 5;
    private static final Set<String> ANY = Set.of("*", "?");

    private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0-23");

    private final CronExpression expression;
    private final boolean isForEveryHour;
    private final ZoneId zone;

    /** {@code text} has the minute, hour, day, month and weekday. */
    public Cron(String text, ZoneId zone) {
        List<String> fields = List.of(text.strip().split("\\s+"));
        if (fields.size() != FIELDS) {
            throw Refusal.badInput(
                    "'%s' is no schedule. Give minute, hour, day, month and weekday, as in \"30 2 * * MON-FRI\"."
                            .formatted(text));
        }
        if (!ANY.contains(fields.get(2)) && !ANY.contains(fields.get(4))) {
            throw Refusal.badInput(
                    "'%s' names both a day and a weekday, which schedulers read differently. Keep one; MON#1 is the first Monday."
                            .formatted(text));
        }
        try {
            expression = CronExpression.parse("0 " + String.join(" ", fields));
        } catch (IllegalArgumentException e) {
            throw Refusal.badInput("'%s' is no schedule: %s. Change it."
                    .formatted(text, String.valueOf(e.getMessage()).replaceFirst(" in cron expression.*", "")));
        }
        if (expression.next(LocalDate.EPOCH.atStartOfDay()) == null) {
            throw Refusal.badInput("'%s' names a day that never comes. Change it.".formatted(text));
        }
        isForEveryHour = EVERY_HOUR.contains(fields.get(1));
        this.zone = zone;
    }

    public Instant next(Instant after) {
        ZonedDateTime now = after.atZone(zone);
        if (isForEveryHour) {
            return requireNonNull(expression.next(now)).toInstant();
        }
        LocalDateTime local = now.toLocalDateTime();
        Instant due;
        do {
            local = requireNonNull(expression.next(local));
            due = local.atZone(zone).toInstant();
        } while (!due.isAfter(after));
        return due;
    }
}
