package io.deltawerk.platform.kafka;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Looks at a few of the records that a topic had committed when it was opened. It moves nobody's position. */
public final class TopicPeek {
    /** Markers and aborted records take offsets too, so a window may hold nothing, and then grows. */
    private static final int FIRST_WINDOW = 4;

    public record Entry(int lane, long offset, byte[] value) {}

    private final TopicScanner scanner;
    private final Topic topic;
    private final List<Long> start;
    private final List<Long> end;

    TopicPeek(TopicScanner scanner, Topic topic, List<Long> start, List<Long> end) {
        this.scanner = scanner;
        this.topic = topic;
        this.start = start;
        this.end = end;
    }

    public Topic topic() {
        return topic;
    }

    public List<Long> start() {
        return start;
    }

    public List<Long> end() {
        return end;
    }

    /** Ranges are cut to what the topic has. */
    public List<Entry> read(List<TopicScanner.Range> ranges) {
        List<Entry> entries = new ArrayList<>();
        scanner.scan(
                topic.name(),
                ranges.stream()
                        .map(range -> new TopicScanner.Range(
                                range.partition(),
                                Math.max(range.from(), start.get(range.partition())),
                                Math.min(range.to(), end.get(range.partition()))))
                        .toList(),
                (lane, offset, value) -> entries.add(new Entry(lane, offset, value)));
        return entries;
    }

    public Optional<Entry> first(int lane, long from) {
        long at = Math.max(from, start.get(lane));
        for (long window = 1; at < end.get(lane); at += window, window = Math.min(window * FIRST_WINDOW, 256)) {
            List<Entry> entries = read(List.of(new TopicScanner.Range(lane, at, at + window)));
            if (!entries.isEmpty()) {
                return Optional.of(entries.get(0));
            }
        }
        return Optional.empty();
    }

    /** By bisection: the last record from an offset on that passes, where none passes after one that does not. */
    public Optional<Entry> last(int lane, long from, Predicate<Entry> passes) {
        Entry found = null;
        long low = Math.max(from, start.get(lane));
        long high = end.get(lane);
        while (low < high) {
            long middle = low + (high - low) / 2;
            Entry entry = first(lane, middle).filter(passes).orElse(null);
            if (entry == null) {
                high = middle;
            } else {
                found = entry;
                low = entry.offset() + 1;
            }
        }
        return Optional.ofNullable(found);
    }

    /** Reads lanes back from their ends to these offsets. False if it stopped short, after about so many bytes. */
    public boolean backwards(Map<Integer, Long> untilByLane, long mostBytes, Consumer<Entry> taker) {
        long bytes = 0;
        long depth = 0;
        for (long window = Math.max(1, FIRST_WINDOW / untilByLane.size());
                ;
                depth += window,
                        window = Math.min(
                                window * FIRST_WINDOW, Math.max(1, (mostBytes - bytes) * depth / Math.max(1, bytes)))) {
            List<TopicScanner.Range> ranges = new ArrayList<>();
            for (Map.Entry<Integer, Long> until : untilByLane.entrySet()) {
                int lane = until.getKey();
                long to = end.get(lane) - depth;
                long from = Math.max(to - window, Math.max(until.getValue(), start.get(lane)));
                if (from < to) {
                    ranges.add(new TopicScanner.Range(lane, from, to));
                }
            }
            if (ranges.isEmpty() || bytes >= mostBytes) {
                return ranges.isEmpty();
            }
            LongAdder read = new LongAdder();
            scanner.scan(topic.name(), ranges, (lane, offset, value) -> {
                read.add(value.length);
                taker.accept(new Entry(lane, offset, value));
            });
            bytes += read.sum();
        }
    }
}
