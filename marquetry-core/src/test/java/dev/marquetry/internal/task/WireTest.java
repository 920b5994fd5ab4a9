package dev.marquetry.internal.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InvalidClassException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void readsOnlyItsOwnClassesAndJavas() {
        List<Object> own = List.of(new Division.Start(1, 2), BigDecimal.TEN);
        byte[] foreign = Wire.write(List.of(new KeyValue("of a library")));

        assertThat(Wire.<List<Object>>read(Wire.write(own))).isEqualTo(own);
        assertThatThrownBy(() -> Wire.read(foreign)).hasCauseInstanceOf(InvalidClassException.class);
    }
}
