package io.deltawerk.queue.subscription;

import io.deltawerk.client.queue.Position;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.History;
import io.deltawerk.client.source.SetupLog;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.kafka.Topic;
import io.deltawerk.platform.kafka.TopicAdmin;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.queue.QueueProperties;
import io.deltawerk.queue.collection.Advice;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.delta.Topics;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Marks out ranges of a delta topic, and checks that they can be read. */
@Component
final class Ranges {
    /** Clocks differ. If they differ by more, the reader finds the postings by their numbers all the same. */
    private static final Duration CLOCK_MARGIN = Duration.ofMinutes(1);

    private final Broker broker;
    private final Duration retention;
    private final Clock clock;

    Ranges(Broker broker, QueueProperties properties, Clock clock) {
        this.broker = broker;
        this.retention = properties.retention();
        this.clock = clock;
    }

    /** An empty range at the topic's end, for a delta that begins at a cut which is taken afterwards. */
    QueueRequest.Range atEnd(String dataSource, History history) {
        Topic topic = topic(dataSource, history);
        List<Long> end = broker.topics().stableEnd(topic).offsets();
        return new QueueRequest.Range(
                new Position(history.cut(), history.currentEpoch(), topic.id(), end), end, null, null);
    }

    /** Whether retention has left all that was posted since a setup table was begun. */
    boolean reachesBackTo(SetupLog setup) {
        return setup.startedAt().minus(CLOCK_MARGIN).isAfter(clock.instant().minus(retention));
    }

    Position after(SetupLog setup, History history) {
        Topic topic = topic(setup.dataSource(), history);
        return new Position(
                setup.toSetup().cut(),
                history.currentEpoch(),
                topic.id(),
                broker.topics().firstSince(topic, setup.startedAt().minus(CLOCK_MARGIN)));
    }

    /** From a position to the topic's end. Adds to the notes of {@code backlog}. */
    QueueRequest.Range from(
            Position position, @Nullable Cut upTo, Backlog.Upstream backlog, String subscriber, RequestKind kind) {
        String dataSource = backlog.dataSource();
        History history = backlog.history();
        Remedy.checkNoFork(dataSource, subscriber, position, history);
        Topic topic = topic(dataSource, history);
        if (upTo != null && upTo.lanes() != topic.lanes()) {
            throw Refusal.badInput(
                    "Cannot read up to this cut: give one number for each of the %d lanes.".formatted(topic.lanes()));
        }
        TopicAdmin.End end = broker.topics().stableEnd(topic);
        if (end.blocked()) {
            // A subscriber that follows the topic in real time may be ahead of a transaction that stays open.
            if (end.isBefore(position.offsets())) {
                throw new Refusal(Refusal.Reason.UNAVAILABLE, Advice.blocked(topic.name()));
            }
            backlog.notes().add(Advice.blocked(topic.name()));
        }
        List<Long> start = broker.topics().start(topic);
        List<Long> offsets = position.offsets();
        if (!topic.stillHas(position.topicId(), offsets, end)) {
            // Numbers drop what comes twice and show what is missing, so reading from the start is safe.
            backlog.notes()
                    .add("The topic %s was created again or restored, and is read from its start."
                            .formatted(topic.name()));
            offsets = start;
        } else if (IntStream.range(0, topic.lanes())
                .anyMatch(lane -> position.offsets().get(lane) < start.get(lane))) {
            throw new Refusal(
                    Refusal.Reason.DELTA_EXPIRED,
                    ("Cannot deliver the %s of %s: its data has been removed from the delta queue. "
                                    + "%sTo get the source's present state, run: %s")
                            .formatted(
                                    kind,
                                    dataSource,
                                    kind == RequestKind.REPEAT ? "For what is new, leave out --repeat. " : "",
                                    Remedy.repair(dataSource, subscriber)));
        }
        return new QueueRequest.Range(
                new Position(position.cut(), history.currentEpoch(), topic.id(), offsets),
                end.offsets(),
                upTo,
                end.blocked() ? null : backlog.delivered());
    }

    private Topic topic(String dataSource, History history) {
        return broker.topics().open(Topics.delta(dataSource), history.cut().lanes());
    }
}
