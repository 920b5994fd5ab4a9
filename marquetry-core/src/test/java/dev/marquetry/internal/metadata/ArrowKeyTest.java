package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.ARROW;
import static dev.marquetry.internal.metadata.KeyFixtures.arrow;
import static dev.marquetry.internal.metadata.KeyFixtures.column;
import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.pandas;
import static dev.marquetry.internal.metadata.KeyFixtures.range;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.sort;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.Schema;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ArrowKeyTest {
    private static final String INSTANT = "optional int64 t (TIMESTAMP(MICROS,true));";
    private static final Schema T = schema(INSTANT);
    private static final Schema A = schema("optional int64 a;");
    private static final Schema AT = schema("optional int64 a;" + INSTANT);
    private static final ArrowType LONG = new ArrowType.Int(64, true);
    private static final ArrowType TEXT = new ArrowType.Utf8();

    private static Field field(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }

    private static Field required(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.notNullable(type), List.of(children));
    }

    private static Field with(Map<String, String> metadata, Field field) {
        return new Field(field.getName(), new FieldType(true, field.getType(), null, metadata), field.getChildren());
    }

    private static Field instant(String zone) {
        return field("t", new ArrowType.Timestamp(TimeUnit.MICROSECOND, zone));
    }

    private static FooterKeys arrowFile(String name, Schema schema, Field... fields) {
        return file(name, schema, ARROW, arrow(Map.of(), List.of(fields)));
    }

    @Test
    void copiesTheValueWhenNothingInItGoesStale() {
        String pandas = pandas(range(0, 9));
        String value = arrow(Map.of("pandas", pandas), List.of(instant("CET")));
        FooterKeys keys = file("a", T, "pandas", pandas, ARROW, value);

        assertThat(texts(keys.merge(keys).carry(new Rewrite(T, true, true, true))))
                .isEqualTo(Map.of("pandas", pandas, ARROW, value));
    }

    static Stream<Arguments> types() {
        String list = "optional group c (LIST) { repeated group list { optional int64 element; } }";
        Field item = field("item", new ArrowType.Duration(TimeUnit.SECOND));
        Field entries = required("entries", new ArrowType.Struct(), required("key", TEXT), field("value", LONG));
        return Stream.of(
                arguments("optional boolean c;", field("c", new ArrowType.Bool()), true),
                arguments("optional int32 c (INTEGER(8,false));", field("c", new ArrowType.Int(8, false)), true),
                arguments(
                        "required float c;",
                        required("c", new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE)),
                        true),
                arguments("optional int32 c (DECIMAL(9,2));", field("c", new ArrowType.Decimal(9, 2, 128)), true),
                arguments("optional int32 c (DECIMAL(9,2));", field("c", new ArrowType.Decimal(9, 2, 256)), false),
                arguments("optional int32 c (DATE);", field("c", new ArrowType.Date(DateUnit.DAY)), true),
                arguments("optional int32 c (DATE);", field("c", new ArrowType.Date(DateUnit.MILLISECOND)), false),
                arguments(
                        "optional int64 c (TIME(NANOS,false));",
                        field("c", new ArrowType.Time(TimeUnit.NANOSECOND, 64)),
                        true),
                arguments(
                        "optional int32 c (TIME(MILLIS,false));",
                        field("c", new ArrowType.Time(TimeUnit.SECOND, 32)),
                        false),
                arguments("optional int96 c;", field("c", new ArrowType.Timestamp(TimeUnit.NANOSECOND, null)), true),
                arguments("optional int64 c;", field("c", new ArrowType.Timestamp(TimeUnit.SECOND, "CET")), false),
                arguments("optional int64 c;", field("c", new ArrowType.Duration(TimeUnit.MILLISECOND)), false),
                arguments("optional binary c (STRING);", field("c", new ArrowType.Utf8View()), false),
                arguments("optional binary c;", field("c", new ArrowType.LargeBinary()), false),
                arguments("optional fixed_len_byte_array(3) c;", field("c", new ArrowType.FixedSizeBinary(3)), true),
                arguments(
                        "optional fixed_len_byte_array(12) c (INTERVAL);",
                        field("c", new ArrowType.Interval(IntervalUnit.DAY_TIME)),
                        false),
                arguments(list, field("c", new ArrowType.List(), field("element", LONG)), true),
                arguments(list, field("c", new ArrowType.FixedSizeList(3), item), false),
                arguments("repeated int64 c;", required("c", new ArrowType.List(), required("c", LONG)), true),
                arguments(
                        "optional group c (LIST) { repeated group array { optional int64 x; } }",
                        field("c", new ArrowType.List(), required("array", new ArrowType.Struct(), field("x", LONG))),
                        true),
                arguments(
                        "optional group c (MAP) { repeated group key_value { required binary key (STRING); optional int64 value; } }",
                        field("c", new ArrowType.Map(false), entries),
                        true));
    }

    @ParameterizedTest
    @MethodSource("types")
    void keepsEachTypeThroughAProjectionAndInfersThePlainOnes(String column, Field field, boolean plain) {
        FooterKeys keys = arrowFile("a", schema("optional int64 a;" + column), field("a", LONG), field);
        assertThat(arrow(keys.carry(copy(schema(column)))).getFields()).containsExactly(field);

        List<Field> inferred = arrow(arrowFile("a", A, field("a", LONG)).carry(copy(schema(column))))
                .getFields();
        assertThat(inferred.equals(List.of(field))).as("%s", inferred).isEqualTo(plain);
    }

    @Test
    void unitesColumnsInTheOutputsOrderAndWidensThem() {
        Field narrow =
                new Field("a", new FieldType(false, new ArrowType.Int(32, true), null, Map.of("unit", "m")), null);

        CarriedKeys carried = arrowFile("a", schema("required int32 a;"), narrow)
                .merge(arrowFile("b", T, instant("CET")))
                .merge(arrowFile("c", schema("optional int32 t (UNKNOWN);"), field("t", new ArrowType.Null())))
                .carry(copy(schema(INSTANT + "optional int64 a; optional binary s (STRING) = 7;")));

        assertThat(arrow(carried).getFields())
                .containsExactly(
                        instant("CET"),
                        with(Map.of("unit", "m"), field("a", LONG)),
                        with(Map.of("PARQUET:field_id", "7"), field("s", TEXT)));
        assertThat(carried.notes()).isEmpty();
    }

    @Test
    void showsDifferingZonesAsUtc() {
        CarriedKeys carried = arrowFile("a", T, instant("CET"))
                .merge(arrowFile("b", T, instant("Asia/Tokyo")))
                .carry(copy(T));

        assertThat(arrow(carried).getFields()).containsExactly(instant("UTC"));
        assertThat(carried.notes()).singleElement().asString().endsWith("UTC: t");
    }

    @Test
    void aListOfFixedSizeThatSomeFilesLackBecomesAPlainOne() {
        var both =
                schema("optional int64 a; optional group c (LIST) { repeated group list { optional int64 element; } }");
        Field fixed = field("c", new ArrowType.FixedSizeList(3), field("element", LONG));
        FooterKeys with = arrowFile("a.parquet", both, field("a", LONG), fixed);
        FooterKeys without = arrowFile("b.parquet", A, field("a", LONG));

        for (FooterKeys keys : List.of(with.merge(without), without.merge(with))) {
            assertThat(arrow(keys.carry(copy(both))).findField("c").getType()).isEqualTo(new ArrowType.List());
        }
    }

    @Test
    void refusesDurationsInDifferentUnits() {
        FooterKeys both = arrowFile("a.parquet", A, field("a", new ArrowType.Duration(TimeUnit.SECOND)))
                .merge(arrowFile("b.parquet", A, field("a", new ArrowType.Duration(TimeUnit.NANOSECOND))));

        assertThatThrownBy(() -> both.carry(copy(A)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("column a", "(SECOND) in a.parquet", "(NANOSECOND) in b.parquet");
    }

    @Test
    void keepsAnExtensionTypeWhileItsStorageIsWhole() {
        String pair = "optional group s { optional int64 a;" + INSTANT + "}";
        Field whole = with(
                Map.of("ARROW:extension:name", "pair", "k", "v"),
                field("s", new ArrowType.Struct(), field("a", LONG), instant("CET")));
        FooterKeys keys = arrowFile("a", schema(pair + "optional int64 a;"), whole, field("a", LONG));

        assertThat(arrow(keys.carry(copy(schema(pair)))).getFields()).containsExactly(whole);
        assertThat(arrow(keys.carry(copy(schema("optional group s {" + INSTANT + "}"))))
                        .getFields())
                .containsExactly(with(Map.of("k", "v"), field("s", new ArrowType.Struct(), instant("CET"))));
    }

    @Test
    void widensAnIndexThatCategoriesMayOutgrow() {
        Schema text = schema("optional binary c (STRING);");
        DictionaryEncoding narrow = new DictionaryEncoding(0, false, new ArrowType.Int(8, true));
        FooterKeys keys = arrowFile("a", text, new Field("c", new FieldType(true, TEXT, narrow), null));

        assertThat(arrow(keys.carry(listing(text, 127, false))).findField("c").getDictionary())
                .isEqualTo(narrow);
        assertThat(arrow(keys.carry(listing(text, 128, false)))
                        .findField("c")
                        .getDictionary()
                        .getIndexType()
                        .getBitWidth())
                .isEqualTo(32);
        assertThat(arrow(keys.merge(keys).carry(copy(text))).findField("c").getDictionary())
                .isEqualTo(new DictionaryEncoding(0, false, new ArrowType.Int(32, true)));
    }

    @Test
    void findsTheLeavesThatAreCategories() {
        Schema nested = schema("optional group s { optional int64 a; optional binary c (STRING); }" + INSTANT);
        Field category = new Field("c", new FieldType(true, TEXT, new DictionaryEncoding(0, false, null)), null);
        FooterKeys keys =
                arrowFile("a", nested, field("s", new ArrowType.Struct(), field("a", LONG), category), instant("CET"));

        assertThat(keys.categoricalColumns(nested)).isEqualTo(Map.of(1, false));
        assertThat(keys.categoricalColumns(T)).isEmpty();
    }

    @Test
    void claimsTheOrderOfCategoriesOnlyIfItIsKept() {
        Schema text = schema("optional binary c (STRING);");
        Field field = new Field("c", new FieldType(true, TEXT, new DictionaryEncoding(0, true, null)), null);
        String pandas = pandas("", column("c", "categorical", "int8").replace("null", "{'ordered': true}"));

        FooterKeys keys = file("a", text, "pandas", pandas, ARROW, arrow(Map.of(), List.of(field)));
        CarriedKeys kept = keys.carry(listing(text, 3, true));
        CarriedKeys carried = keys.carry(copy(text));

        assertThat(keys.categoricalColumns(text)).isEqualTo(Map.of(0, true));
        assertThat(keys.merge(file("b", text)).categoricalColumns(text)).isEqualTo(Map.of(0, false));
        assertThat(arrow(kept).findField("c").getDictionary().isOrdered()).isTrue();
        assertThat(texts(kept)).containsEntry("pandas", pandas);
        assertThat(kept.notes()).isEmpty();

        assertThat(arrow(carried).findField("c").getDictionary().isOrdered()).isFalse();
        assertThat(texts(carried)).containsEntry("pandas", pandas.replace("true", "false"));
        assertThat(carried.notes()).singleElement().asString().endsWith("could be kept: c");
    }

    private static Rewrite listing(Schema output, int count, boolean ordered) {
        return new Rewrite(
                output, true, false, false, Set.of(), Map.of(0, new Categories(new byte[0], count, ordered, true)));
    }

    @Test
    void mendsInnerCopiesWithOrWithoutTheirOuterKey() {
        String pandas = pandas(range(5, 9));
        String value = arrow(Map.of("pandas", pandas, "k", "v"), List.of(instant("CET")));

        for (FooterKeys keys : List.of(file("a", T, ARROW, value), file("a", T, "pandas", pandas, ARROW, value))) {
            CarriedKeys carried = keys.carry(sort(T));
            assertThat(arrow(carried).getCustomMetadata()).isEqualTo(Map.of("pandas", pandas(""), "k", "v"));
            assertThat(carried.notes()).hasSize(1);
        }
    }

    @Test
    void bringsAColumnBackFromFolderNames() {
        Field instant = with(Map.of("k", "v"), instant("CET"));
        CarriedKeys partitioned = arrowFile("a", AT, field("a", LONG), instant)
                .carry(new Rewrite(A, false, false, true, Set.of("t"), Map.of()));
        assertThat(arrow(partitioned).getFields()).containsExactly(field("a", LONG));

        var back = arrow(FooterKeys.of(partitioned.keys(), A, "t=1/a", 1).carry(copy(AT)));
        assertThat(back.getFields()).containsExactly(field("a", LONG), instant);
        assertThat(back.getCustomMetadata()).isEmpty();
    }

    @Test
    void mendsOrDropsADamagedValue() {
        byte[] valid = Base64.getDecoder()
                .decode(arrow(
                        Map.of("k", "v"), List.of(instant("CET"), field("a", new ArrowType.List(), field("i", LONG)))));
        Random random = new Random(1);
        int dropped = 0;
        for (int trial = 0; trial < 5000; trial++) {
            byte[] damaged = valid.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            CarriedKeys carried = file("a", AT, ARROW, Base64.getEncoder().encodeToString(damaged))
                    .carry(copy(T));
            if (carried.keys().isEmpty()) {
                assertThat(carried.notes()).hasSize(1);
                dropped++;
            }
        }
        assertThat(dropped).isBetween(1, 4999);
    }
}
