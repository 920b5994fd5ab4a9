package dev.marquetry.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundTest {
    private static final int DECIMAL = 5;

    /** As pyarrow stores {@code decimal(15,2)}. */
    @Test
    void shortFixedDecimalsAreBigEndian() {
        SchemaElement element = new SchemaElement(
                PhysicalType.FIXED_LEN_BYTE_ARRAY, 7, Repetition.REQUIRED, "x", null, DECIMAL, 2, 15, null, null);

        Bound bound = new Bound(new Column(0, List.of("x"), element, 0, 0), new byte[] {-1, -1, -1, -1, -1, -1, 0x6A});

        assertThat(bound.text()).isEqualTo("-1.50");
        assertThat(bound.point()).isEqualByComparingTo("-1.5");
    }
}
