package dev.marquetry.internal.logical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean | TRUE | true | 1
            int8 | -128 | -128 | -128
            uint32 | 4294967295 | 4294967295 | -1
            uint64 | 18446744073709551615 | 18446744073709551615 | -1
            decimal | 1.5 | 1.50 | 150
            decimal | -1E-2 | -0.01 | -1
            decimal | 0e99 | 0.00 | 0
            half | 1 | 1.0 | 15360
            half | -inf | -Infinity | -1024
            half | 65504 | 65500.0 | 31743
            float | -0 | -0.0 | -2147483648
            float | 0.1 | 0.1 | 1036831949
            double | 1e+20 | 1.0E20 | 4906019910204099648
            double | nan | NaN | 9221120237041090560
            date | 1969-12-31 | 1969-12-31 | -1
            time | 24:00 | 24:00:00 | 86400000
            time | 00:00:01.50 | 00:00:01.5 | 1500
            instant | 1970-01-01T02:00:00.000001+02 | 1970-01-01 00:00:00.000001 | 1
            instant | 1969-12-31 23:59:59.999999Z | 1969-12-31 23:59:59.999999 | -1
            instant | 1970-01-01 00:00:00-00:30 | 1970-01-01 00:30:00 | 1800000000
            local | 1970-01-02 | 1970-01-02 00:00:00 | 86400000000000
            """)
    void readsOtherSpellingsAndWritesOurs(String type, String theirs, String ours, long bits) {
        assertThat(text(type).parse(theirs)).isEqualTo(new Scalar.Word(bits));
        assertThat(text(type).format(new Scalar.Word(bits))).isEqualTo(ours);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wideDecimal | -0.01 | ffffffffffffffffffffffff
            int96 | 1970-01-01 00:00:00.000000001 | 01000000000000008c3d2500
            uuid | 00112233-4455-6677-8899-aabbccddeeff | 00112233445566778899aabbccddeeff
            interval | P1M2DT0.003S | 010000000200000003000000
            text | é\\x41 | c3a95c783431
            bytes | a\\x00\\x5C\\xFF | 61005cff
            """)
    void spellsBinaryValues(String type, String spelling, String hex) {
        Scalar value = text(type).parse(spelling);
        assertThat(value).hasToString(hex);
        assertThat(text(type).format(value)).isEqualTo(spelling);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean | 1
            int8 | 128
            int8 | 1.5
            int8 | 1e999999999
            uint32 | -1
            decimal | 0.001
            decimal | 1000
            half | 65520
            float | 1e39
            double | 1f
            date | 2023-02-29
            date | 2023-02-28 00:00
            time | 24:00:01
            instant | 2024-01-02 03:04:05.0000001
            local | 2024-01-02 03:04:05+01
            local | 2263-01-01
            uuid | 1-1-1-1-1
            """)
    void refusesWhatDoesNotFit(String type, String spelling) {
        assertThatThrownBy(() -> text(type).parse(spelling))
                .hasMessageStartingWith("'" + spelling + "' does not fit column c, which holds ");
    }

    @Test
    void digitsAreTheFewestOnEveryJava() {
        assertThat(text("double").format(new Scalar.Word(Double.doubleToLongBits(Double.parseDouble("2e23")))))
                .isEqualTo("2.0E23");
    }

    @Test
    void anyBitsComeBack() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            long bits = i == 0 ? Long.MIN_VALUE : i == 1 ? Long.MAX_VALUE : random.nextLong();
            for (String type : List.of("uint64", "double", "instant", "local")) {
                assertComesBack(type, bits);
            }
            for (String type : List.of("uint32", "float", "date")) {
                assertComesBack(type, bits >> Integer.SIZE);
            }
            assertComesBack("half", bits >> 48);
        }
    }

    private static void assertComesBack(String type, long bits) {
        String spelling = text(type).format(new Scalar.Word(bits));
        if (!spelling.equals("NaN")) {
            assertThat(text(type).parse(spelling)).as(spelling).isEqualTo(new Scalar.Word(bits));
        }
    }

    private static ValueText text(String type) {
        return switch (type) {
            case "boolean" -> text(PhysicalType.BOOLEAN, 0, new LogicalType.None());
            case "int8" -> text(PhysicalType.INT32, 0, new LogicalType.Int(8, true));
            case "uint32" -> text(PhysicalType.INT32, 0, new LogicalType.Int(32, false));
            case "uint64" -> text(PhysicalType.INT64, 0, new LogicalType.Int(64, false));
            case "decimal" -> text(PhysicalType.FIXED_LEN_BYTE_ARRAY, 3, new LogicalType.Decimal(5, 2));
            case "wideDecimal" -> text(PhysicalType.FIXED_LEN_BYTE_ARRAY, 12, new LogicalType.Decimal(25, 2));
            case "half" -> text(PhysicalType.FIXED_LEN_BYTE_ARRAY, 2, new LogicalType.Float16());
            case "float" -> text(PhysicalType.FLOAT, 0, new LogicalType.None());
            case "double" -> text(PhysicalType.DOUBLE, 0, new LogicalType.None());
            case "date" -> text(PhysicalType.INT32, 0, new LogicalType.Date());
            case "time" -> text(PhysicalType.INT32, 0, new LogicalType.Time(Unit.MILLIS, false));
            case "instant" -> text(PhysicalType.INT64, 0, new LogicalType.Timestamp(Unit.MICROS, true));
            case "local" -> text(PhysicalType.INT64, 0, new LogicalType.Timestamp(Unit.NANOS, false));
            case "int96" -> text(PhysicalType.INT96, 0, new LogicalType.None());
            case "uuid" -> text(PhysicalType.FIXED_LEN_BYTE_ARRAY, 16, new LogicalType.Uuid());
            case "interval" -> text(PhysicalType.FIXED_LEN_BYTE_ARRAY, 12, new LogicalType.Interval());
            case "text" -> text(PhysicalType.BYTE_ARRAY, 0, new LogicalType.Text());
            default -> text(PhysicalType.BYTE_ARRAY, 0, new LogicalType.None());
        };
    }

    private static ValueText text(PhysicalType type, int length, LogicalType meaning) {
        Annotation annotation = new Annotation(new byte[0], meaning);
        SchemaElement element =
                new SchemaElement(type, length, Repetition.REQUIRED, "c", null, null, null, null, null, annotation);
        return ValueText.of(new Column(0, List.of("c"), element, 0, 0));
    }
}
