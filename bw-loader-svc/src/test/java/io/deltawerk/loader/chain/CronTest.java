package io.deltawerk.loader.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
    /** In 2027 Berlin skips 02:00 to 03:00 on 28 March, and repeats it on 31 October. New York skips it on 14 March. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *       | Europe/Berlin    | 2027-03-27T00:00+01:00 | 2027-03-27T02:30+01:00 2027-03-28T03:30+02:00 2027-03-29T02:30+02:00
            30 2 * * *       | Europe/Berlin    | 2027-10-30T00:00+02:00 | 2027-10-30T02:30+02:00 2027-10-31T02:30+02:00 2027-11-01T02:30+01:00
            30 2 * * *       | Europe/Berlin    | 2027-10-31T02:10+01:00 | 2027-11-01T02:30+01:00
            30 2,3 * * *     | Europe/Berlin    | 2027-03-28T00:00+01:00 | 2027-03-28T03:30+02:00 2027-03-29T02:30+02:00
            0 6 * * *        | Europe/Berlin    | 2027-03-27T00:00+01:00 | 2027-03-27T06:00+01:00 2027-03-28T06:00+02:00
            30 * * * *       | Europe/Berlin    | 2027-10-31T01:45+02:00 | 2027-10-31T02:30+02:00 2027-10-31T02:30+01:00 2027-10-31T03:30+01:00
            30 0-23 * * *    | Europe/Berlin    | 2027-03-28T01:00+01:00 | 2027-03-28T01:30+01:00 2027-03-28T03:30+02:00 2027-03-28T04:30+02:00
            15 2 * * SUN     | America/New_York | 2027-03-08T00:00-05:00 | 2027-03-14T03:15-04:00 2027-03-21T02:15-04:00
            0 0 L * *        | UTC              | 2028-02-01T00:00Z      | 2028-02-29T00:00Z 2028-03-31T00:00Z
            0 8 * * MON#1    | UTC              | 2027-01-05T00:00Z      | 2027-02-01T08:00Z 2027-03-01T08:00Z
            """)
    void aTimeOfDayComesOnceAlsoWhenTheClocksChange(String text, ZoneId zone, OffsetDateTime from, String expected) {
        Cron cron = new Cron(text, zone);
        List<Instant> starts = Stream.of(expected.split(" "))
                .map(time -> OffsetDateTime.parse(time).toInstant())
                .toList();
        assertThat(Stream.iterate(cron.next(from.toInstant()), cron::next).limit(starts.size()))
                .containsExactlyElementsOf(starts);
    }
}
