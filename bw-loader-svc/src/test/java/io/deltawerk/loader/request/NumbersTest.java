package io.deltawerk.loader.request;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.source.Cut;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NumbersTest {
    private static final Cut INIT = new Cut(List.of(0L, 3L));
    private static final Cut FIRST = new Cut(List.of(2L, 3L));
    private static final Cut SECOND = new Cut(List.of(5L, 4L));

    @Test
    void anInitAndItsDeltasMakeUpTheCut() {
        Numbers all = Numbers.upTo(INIT).plus(Numbers.between(FIRST, SECOND)).plus(Numbers.between(INIT, FIRST));
        assertThat(all).isEqualTo(Numbers.upTo(SECOND));
        assertThat(all.postings()).isEqualTo(9);
    }

    @Test
    void aRequestOfItsOwnIsNoPosting() {
        Numbers held = Numbers.upTo(FIRST).plus(Numbers.ofRequestsUpTo(7));
        assertThat(held.postings()).isEqualTo(5);
        assertThat(held.postingsOnly()).isEqualTo(Numbers.upTo(FIRST));
        assertThat(Numbers.ofRequest(7).minus(held).isEmpty()).isTrue();
        assertThat(Numbers.ofRequest(8).minus(held).isEmpty()).isFalse();
    }

    @Test
    void ofARepeatOnlyTheNewPostingsAreOwed() {
        Numbers owed = Numbers.between(INIT, SECOND).minus(Numbers.upTo(FIRST));
        assertThat(LongStream.rangeClosed(0, 6).filter(number -> owed.contains(0, number)))
                .containsExactly(3L, 4L, 5L);
        assertThat(LongStream.rangeClosed(0, 6).filter(number -> owed.contains(1, number)))
                .containsExactly(4L);
    }

    @Test
    void anInitOfNothingIsStillAnInitButADeltaOfNothingIsEmpty() {
        assertThat(Numbers.upTo(new Cut(List.of(0L, 0L))).isEmpty()).isFalse();
        assertThat(Numbers.between(FIRST, FIRST).isEmpty()).isTrue();
    }
}
