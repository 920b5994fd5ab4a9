package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Type.Kind;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomTable;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schemas and batches that a program builds, judged by what DuckDB and parquet-java read of them. */
class BatchTest {
    private static final Type INT = Type.of(Kind.INT32);
    private static final Type TEXT = Type.of(Kind.STRING);

    @TempDir
    Path folder;

    private int files;

    @Test
    void textThatIsCutWithinACharacterIsRefused() {
        assertThatThrownBy(() -> BinaryColumn.of("a😀", "a😀".substring(0, 2)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("value 1");
    }

    @Test
    void muchTextMayEndInANullStructWhoseOffsetMeansNothing() throws Exception {
        int rows = 20_000;
        byte[] text = new byte[1000 * rows];
        Arrays.fill(text, (byte) 'x');
        int[] offsets = new int[rows + 2];
        Arrays.setAll(offsets, slot -> slot <= rows ? 1000 * slot : 0);
        Schema schema = Schema.builder()
                .optional("s", Type.struct(Field.required("t", TEXT)))
                .build();

        Path file = write(Batch.of(
                schema,
                StructColumn.of(BinaryColumn.of(text, offsets, rows + 1)).withNulls(slot -> slot == rows)));

        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT count(*) || ' ' || sum(length(s.t)) FROM " + DuckDb.scan(file)))
                    .containsExactly("20001 20000000");
        }
    }

    @Test
    void everyTypeIsDeclaredAsDuckDbExpects() throws Exception {
        Map<Type, String> types = new LinkedHashMap<>();
        types.put(Type.of(Kind.BOOLEAN), "BOOLEAN");
        types.put(Type.of(Kind.INT8), "TINYINT");
        types.put(Type.of(Kind.INT16), "SMALLINT");
        types.put(INT, "INTEGER");
        types.put(Type.of(Kind.INT64), "BIGINT");
        types.put(Type.of(Kind.UINT8), "UTINYINT");
        types.put(Type.of(Kind.UINT16), "USMALLINT");
        types.put(Type.of(Kind.UINT32), "UINTEGER");
        types.put(Type.of(Kind.UINT64), "UBIGINT");
        types.put(Type.of(Kind.FLOAT16), "FLOAT");
        types.put(Type.of(Kind.FLOAT), "FLOAT");
        types.put(Type.of(Kind.DOUBLE), "DOUBLE");
        types.put(Type.decimal(9, 2), "DECIMAL(9,2)");
        types.put(Type.decimal(18, 0), "DECIMAL(18,0)");
        types.put(Type.decimal(38, 10), "DECIMAL(38,10)");
        types.put(TEXT, "VARCHAR");
        types.put(Type.of(Kind.ENUM), "VARCHAR");
        types.put(Type.of(Kind.JSON), "JSON");
        types.put(Type.of(Kind.UUID), "UUID");
        types.put(Type.of(Kind.BINARY), "BLOB");
        types.put(Type.binary(5), "BLOB");
        types.put(Type.of(Kind.DATE), "DATE");
        types.put(Type.time(ChronoUnit.MILLIS, false), "TIME");
        types.put(Type.time(ChronoUnit.MICROS, true), "TIME WITH TIME ZONE");
        types.put(Type.timestamp(ChronoUnit.MICROS, true), "TIMESTAMP WITH TIME ZONE");
        types.put(Type.timestamp(ChronoUnit.NANOS, false), "TIMESTAMP_NS");
        types.put(Type.of(Kind.INT96), "TIMESTAMP");
        types.put(Type.of(Kind.INTERVAL), "INTERVAL");
        types.put(Type.list(INT), "INTEGER[]");
        types.put(Type.map(TEXT, Type.list(INT)), "MAP(VARCHAR, INTEGER[])");
        types.put(Type.struct(Field.required("a", INT)), "STRUCT(a INTEGER)");
        Path file = writeEmpty(List.copyOf(types.keySet()));

        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT column_type FROM (DESCRIBE FROM " + DuckDb.scan(file) + ")"))
                    .containsExactlyElementsOf(types.values());
        }
    }

    @Test
    void rarerTypesAreDeclaredAsParquetJavaExpects() {
        Path file = writeEmpty(List.of(
                Type.geometry("EPSG:3857"),
                Type.geography("EPSG:4326"),
                Type.of(Kind.GEOMETRY),
                Type.of(Kind.BSON),
                Type.of(Kind.NULL),
                Type.of(Kind.VARIANT)));

        List<SchemaElement> elements = ParquetJava.footer(file).getSchema();
        assertThat(elements.get(1).getLogicalType().getGEOMETRY().getCrs()).isEqualTo("EPSG:3857");
        assertThat(elements.get(2).getLogicalType().getGEOGRAPHY().getCrs()).isEqualTo("EPSG:4326");
        assertThat(elements.get(3).getLogicalType().getGEOMETRY().isSetCrs()).isFalse();
        assertThat(elements.get(4).getLogicalType().isSetBSON()).isTrue();
        assertThat(elements.get(5).getLogicalType().isSetUNKNOWN()).isTrue();
        assertThat(elements.get(6).getLogicalType().getVARIANT().getSpecification_version())
                .isEqualTo((byte) 1);
        assertThat(elements.get(6).getField_id()).isEqualTo(5);
    }

    @Test
    void whatLiesUnderANullIsIgnored() throws Exception {
        Schema schema = Schema.builder()
                .optional("lists", Type.list(Field.required("element", INT)))
                .optional("structs", Type.struct(Field.required("name", TEXT)))
                .optional("maps", Type.map(TEXT, INT))
                .build();
        Path file = write(Batch.of(
                schema,
                ListColumn.of(new int[] {1, 3, 4, 4}, IntColumn.of(0, 1, 2, 3).withNulls(i -> i == 3))
                        .withNulls(i -> i == 1),
                StructColumn.of(BinaryColumn.coded(new int[] {1, 99, 0}, BinaryColumn.of("é", "b"), 3))
                        .withNulls(i -> i == 1),
                ListColumn.of(
                        new int[] {0, 0, 2, 2},
                        StructColumn.of(
                                BinaryColumn.of("k", "l"), IntColumn.of(5, 6).withNulls(i -> i == 1)))));

        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT (lists, structs.name, maps)::VARCHAR FROM " + DuckDb.scan(file)))
                    .containsExactly("([1, 2], b, {})", "(NULL, NULL, {k=5, l=NULL})", "([], é, {})");
        }
    }

    @Test
    void narrowIntegersAndDecimalsKeepTheirExtremes() throws Exception {
        BigInteger most = BigInteger.TEN.pow(20).subtract(BigInteger.ONE);
        Schema schema = Schema.builder()
                .required("a", Kind.INT8)
                .required("b", Kind.UINT8)
                .required("c", Kind.INT16)
                .required("d", Kind.UINT16)
                .required("e", Type.decimal(9, 2))
                .required("f", Type.decimal(18, 0))
                .required("g", Type.decimal(20, 2))
                .build();
        Path file = write(Batch.of(
                schema,
                IntColumn.of(-128, 127),
                IntColumn.of(0, 255),
                IntColumn.of(-32768, 32767),
                IntColumn.of(0, 65535),
                IntColumn.of(-999_999_999, 1),
                LongColumn.of(-1, 999_999_999_999_999_999L),
                wide(most.negate(), most)));
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT concat_ws(' ', a, b, c, d, e, f, g) FROM " + DuckDb.scan(file)))
                    .containsExactly(
                            "-128 0 -32768 0 -9999999.99 -1 -999999999999999999.99",
                            "127 255 32767 65535 0.01 999999999999999999 999999999999999999.99");
        }
    }

    @Test
    void aTimeMayBeEitherEndOfItsDay() throws Exception {
        Schema schema = Schema.of(Field.required("t", Type.time(ChronoUnit.MICROS, false)));
        Path file = write(Batch.of(schema, LongColumn.of(0, 86_400_000_000L)));
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT t::VARCHAR FROM " + DuckDb.scan(file)))
                    .containsExactly("00:00:00", "24:00:00");
        }
    }

    @Test
    void aDecimalTakesTheFewestBytesThatHoldItsDigits() {
        for (int digits = 19; digits <= 400; digits++) {
            assertThat(Type.decimal(digits, 0).length())
                    .isEqualTo(BigInteger.TEN.pow(digits).toByteArray().length);
        }
    }

    @Test
    void decimalsAreOfOneTypeJustIfTheirArraysAreAlike() {
        Type six = fixedDecimal(6);
        Type sixteen = fixedDecimal(16);

        assertThat(six).isEqualTo(Type.decimal(12, 2)).isNotEqualTo(sixteen);
        try (Sink sink = Marquetry.write().openSink(Schema.of(Field.optional("x", sixteen)), folder.resolve("out"))) {
            assertThatThrownBy(() -> sink.write(Batch.of(Schema.of(Field.optional("x", six)), LongColumn.of(1))))
                    .hasMessageContaining("has x: decimal(12, 2) where the sink has x: decimal(12, 2) in 16 bytes");
        }
    }

    private Type fixedDecimal(int bytes) {
        MessageType stored = MessageTypeParser.parseMessageType(
                "message m { optional fixed_len_byte_array(" + bytes + ") x (DECIMAL(12,2)); }");
        Random random = new Random(1);
        Path file = ParquetJava.write(
                RandomTable.of(random, stored, 1), Layout.random(random, 1), folder.resolve(files++ + ".parquet"));
        return Marquetry.read(file).open().schema().field("x").type();
    }

    @Test
    void aFieldThatIsAddedIsListedInTheKeysThatListFields() {
        String spark = "org.apache.spark.sql.parquet.row.metadata";
        String listed = """
                {"type":"struct","fields":[{"name":"a","type":"integer","nullable":true,"metadata":{"comment":"c"}}]}""";
        Schema first = Schema.builder()
                .optional("a", INT)
                .footerKey(spark, listed)
                .footerKey("origin", "test")
                .build();

        Map<String, String> keys =
                first.toBuilder().optional("added", TEXT).build().footerKeys();

        assertThat(keys.get(spark)).contains("\"comment\"", "\"added\"");
        assertThat(keys).containsEntry("origin", "test");
        assertThat(first.toBuilder().build()).isEqualTo(first);
    }

    /** Decimals that need nine bytes. */
    private static Column wide(BigInteger... values) {
        return BinaryColumn.ofBytes(
                Arrays.stream(values).map(BigInteger::toByteArray).toList());
    }

    @Test
    void aBadBatchIsRefusedWithItsColumn() {
        assertRefused(INT, LongColumn.of(1), "column x is int32, but a LongColumn is given; give an IntColumn");
        assertRefused(INT, IntColumn.of(1, 2).withNulls(i -> i == 1), "column x: a value is null");
        assertRefused(Type.of(Kind.INT8), IntColumn.of(128), "column x: 128 is not between -128 and 127");
        assertRefused(Type.of(Kind.UINT16), IntColumn.of(-1), "-1 is not between 0 and 65535");
        assertRefused(Type.decimal(3, 1), IntColumn.of(-1000), "-1000 is not between -999 and 999");
        assertRefused(Type.decimal(20, 2), wide(BigInteger.TEN.pow(20)), "column x: value 0 has more digits");
        assertRefused(Type.decimal(20, 2), wide(BigInteger.TEN.pow(20).negate()), "value 0 has more digits");
        assertRefused(Type.time(ChronoUnit.MILLIS, false), IntColumn.of(-1), "-1 is not between 0 and 86400000");
        assertRefused(Type.time(ChronoUnit.MICROS, true), LongColumn.of(86_400_000_001L), "count times from midnight");
        assertRefused(Type.time(ChronoUnit.NANOS, true), LongColumn.of(Long.MAX_VALUE), "0 and 86400000000000,");
        assertRefused(Type.of(Kind.NULL), IntColumn.of(0), "a value is not null");
        assertRefused(Type.of(Kind.UUID), BinaryColumn.of("short"), "value 0 has 5 bytes; give each exactly 16");
        assertRefused(
                TEXT, BinaryColumn.of(new byte[] {(byte) 0xC3, (byte) 0xA9}, new int[] {0, 1, 2}, 2), "not UTF-8");
        assertRefused(TEXT, BinaryColumn.of(new byte[2], new int[] {0, 3}, 1), "value 0 has the offsets 0 and 3");
        assertRefused(TEXT, BinaryColumn.coded(new int[] {1}, BinaryColumn.of("a"), 1), "value 0 has the code 1");
        assertRefused(
                Type.list(INT),
                ListColumn.of(new int[] {0, 2, 1}, IntColumn.of(1, 2)),
                "column x: value 1 has the offsets");
        assertRefused(Type.list(INT), ListColumn.of(new int[] {0, 1 << 30}, IntColumn.of(1)), "between 0 and 1");
        Type pair = Type.struct(Field.required("a", INT), Field.required("b", INT));
        assertRefused(pair, StructColumn.of(IntColumn.of(1)), "column x has 2 fields, but 1 columns are given");
        assertRefused(pair, StructColumn.of(IntColumn.of(1), IntColumn.of(1, 2)), "column x.b has 2 values");
    }

    @Test
    void impossibleSchemasAndColumnsAreRefusedAtOnce() {
        List<Runnable> mistakes = List.of(
                Schema::of,
                () -> Schema.of(Field.required("a", INT), Field.optional("a", TEXT)),
                () -> Schema.of(Field.required("a", INT)).field("A"),
                () -> Type.of(Kind.DECIMAL),
                () -> Type.decimal(2, 3),
                () -> Type.binary(0),
                () -> Type.timestamp(ChronoUnit.SECONDS, true),
                () -> Type.map(Field.optional("key", INT), Field.optional("value", INT)),
                () -> IntColumn.of(new int[2], 3),
                () -> IntColumn.of(new int[65]).withValidity(new long[1]),
                () -> IntColumn.of(1).asLongs(),
                () -> BinaryColumn.of("a").codes());

        assertThat(mistakes)
                .allSatisfy(mistake -> assertThatThrownBy(mistake::run).isInstanceOf(UsageException.class));
    }

    private void assertRefused(Type type, Column column, String message) {
        assertThatThrownBy(() -> write(Batch.of(Schema.of(Field.required("x", type)), column)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    /** Also checks that the schema reads back as it was built. */
    private Path writeEmpty(List<Type> types) {
        Schema.Builder builder = Schema.builder().footerKey("origin", "old").footerKey("origin", "test");
        for (int i = 0; i < types.size(); i++) {
            builder.add(Field.optional("c" + i, types.get(i)).withId(i));
        }
        Path file = write(builder.build(), List.of());
        assertThat(Marquetry.read(file).open().schema()).isEqualTo(builder.build());
        assertThat(builder.build().footerKeys()).containsExactly(Map.entry("origin", "test"));
        return file;
    }

    private Path write(Batch batch) {
        return write(batch.schema(), List.of(batch));
    }

    private Path write(Schema schema, List<Batch> batches) {
        Path file = folder.resolve(files++ + ".parquet");
        try (Sink sink = Marquetry.write().openSink(schema, file)) {
            batches.forEach(sink::write);
            sink.commit();
        }
        return file;
    }
}
