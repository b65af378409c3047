package io.deltawerk.loader.request;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import io.deltawerk.client.source.Cut;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A set of posting numbers of one DataSource, over all lanes. Number 0 of each lane stands for the first init. What is
 * no posting, such as a repair, goes by the id of its request, in a lane of its own.
 */
public record Numbers(ImmutableRangeSet<Long> places) {
    public static final Numbers NONE = new Numbers(ImmutableRangeSet.of());

    private static final int NUMBER_BITS = 48;
    private static final int LANE_OF_REQUESTS = 1 << 14;

    public static Numbers ofPosting(int lane, long number) {
        return new Numbers(ImmutableRangeSet.of(Range.closedOpen(place(lane, number), place(lane, number + 1))));
    }

    public static Numbers ofRequest(long id) {
        return ofPosting(LANE_OF_REQUESTS, id);
    }

    public static Numbers ofRequestsUpTo(long id) {
        return new Numbers(
                ImmutableRangeSet.of(Range.closedOpen(place(LANE_OF_REQUESTS, 0), place(LANE_OF_REQUESTS, id + 1))));
    }

    public static Numbers ofRequestsFrom(long id) {
        return new Numbers(ImmutableRangeSet.of(Range.atLeast(place(LANE_OF_REQUESTS, id))));
    }

    /** A request, with the ids between the last of these and it, so that the requests of one PSA make one range. */
    public Numbers requestsUntil(long id) {
        return isEmpty()
                ? ofRequest(id)
                : new Numbers(ImmutableRangeSet.of(
                        Range.closedOpen(places.span().upperEndpoint(), place(LANE_OF_REQUESTS, id + 1))));
    }

    public static Numbers union(Stream<Numbers> all) {
        return new Numbers(ImmutableRangeSet.unionOf(
                all.flatMap(each -> each.places.asRanges().stream()).toList()));
    }

    /** The init, and every posting up to the cut. */
    public static Numbers upTo(Cut cut) {
        return ofLanes(cut, lane -> 0L);
    }

    /** The postings after one cut, up to another. */
    public static Numbers between(Cut after, Cut upTo) {
        return ofLanes(upTo, lane -> after.number(lane) + 1);
    }

    public boolean contains(int lane, long number) {
        return places.contains(place(lane, number));
    }

    public Numbers postingsOnly() {
        return new Numbers(places.subRangeSet(Range.lessThan(place(LANE_OF_REQUESTS, 0))));
    }

    public boolean isEmpty() {
        return places.isEmpty();
    }

    public long postings() {
        long postings = 0;
        for (Range<Long> range : postingsOnly().places.asRanges()) {
            boolean fromInit = range.lowerEndpoint() % (1L << NUMBER_BITS) == 0;
            postings += range.upperEndpoint() - range.lowerEndpoint() - (fromInit ? 1 : 0);
        }
        return postings;
    }

    public Numbers plus(Numbers other) {
        return new Numbers(places.union(other.places));
    }

    public Numbers minus(Numbers other) {
        return new Numbers(places.difference(other.places));
    }

    public long[] toStored() {
        return places.asRanges().stream()
                .flatMapToLong(range -> LongStream.of(range.lowerEndpoint(), range.upperEndpoint()))
                .toArray();
    }

    public static Numbers ofStored(List<Long> bounds) {
        return new Numbers(ImmutableRangeSet.unionOf(IntStream.range(0, bounds.size() / 2)
                .mapToObj(pair -> Range.closedOpen(bounds.get(2 * pair), bounds.get(2 * pair + 1)))
                .toList()));
    }

    private static Numbers ofLanes(Cut upTo, IntFunction<Long> first) {
        return new Numbers(ImmutableRangeSet.unionOf(IntStream.range(0, upTo.lanes())
                .mapToObj(lane -> Range.closedOpen(place(lane, first.apply(lane)), place(lane, upTo.number(lane) + 1)))
                .toList()));
    }

    private static long place(int lane, long number) {
        return ((long) lane << NUMBER_BITS) + number;
    }
}
