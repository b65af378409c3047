package io.deltawerk.platform.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.ByteConverter;

class CopyRowsTest {
    /** The header, the number of columns and the value's length. */
    private static final int BEFORE_THE_VALUE = 19 + 2 + 4;

    @Test
    void theDriverReadsEveryNumberBack() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            BigInteger digits =
                    new BigInteger(random.nextInt(80), random).multiply(BigInteger.TEN.pow(random.nextInt(6)));
            BigDecimal number = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(15));
            assertThat(ByteConverter.numeric(encoded(number))).isEqualTo(number);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "plain", "Größe", "ends in ü", "🚲 自転車"})
    void textIsUtf8(String text) throws IOException {
        assertThat(encoded(text)).isEqualTo(text.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] encoded(Object value) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new CopyRows(List.<Object[]>of(new Object[] {value})).writeTo(out);
        byte[] all = out.toByteArray();
        int length = ByteBuffer.wrap(all).getInt(BEFORE_THE_VALUE - Integer.BYTES);
        assertThat(all).hasSize(BEFORE_THE_VALUE + length + 2);
        return Arrays.copyOfRange(all, BEFORE_THE_VALUE, BEFORE_THE_VALUE + length);
    }
}
