package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.json;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.sort;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static dev.marquetry.internal.metadata.KeyFixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.schema.Schema;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Spark's, Avro's, Iceberg's and Protocol Buffers' accounts of a row. */
class RowSchemaKeysTest {
    private static final String SPARK = "org.apache.spark.sql.parquet.row.metadata";
    private static final String AVRO = "parquet.avro.schema";
    private static final Schema A = schema("required int32 a;");
    private static final Schema B = schema("required int32 b;");
    private static final Schema AB = schema("required int32 a; required int32 b;");

    private static String struct(String... fields) {
        return json("{'type': 'struct', 'fields': [" + String.join(",", fields) + "]}");
    }

    private static String field(String name, String type, boolean nullable, String metadata) {
        return "{'name': '%s', 'type': %s, 'nullable': %s, 'metadata': {%s}}".formatted(name, type, nullable, metadata);
    }

    @Test
    void sparkFollowsANestedProjection() {
        String interval = field("x", "'interval year'", true, "'comment': 'c'");
        String list =
                "optional group l (LIST) { repeated group list { optional group element { optional int32 x; %s } } }";
        String array = "{'type': 'array', 'elementType': %s, 'containsNull': true}";
        String before = struct(
                field("a", "'integer'", false, ""),
                field("l", array.formatted(struct(interval, field("y", "'long'", true, ""))), true, ""));

        CarriedKeys carried = file(
                        "a", schema("required int32 a;" + list.formatted("optional int64 y;")), SPARK, before)
                .carry(copy(schema(list.formatted(""))));

        assertThat(tree(carried, SPARK))
                .isEqualTo(tree(struct(field("l", array.formatted(struct(interval)), true, ""))));
    }

    @Test
    void sparkSeesWidenedOptionalAndAddedColumns() {
        CarriedKeys carried = file("a", A, SPARK, struct(field("a", "'integer'", false, "'comment': 'c'")))
                .merge(file("b", B, SPARK, struct(field("b", "'integer'", false, ""))))
                .carry(copy(schema("optional int64 a; optional int32 b; required binary source (STRING);")));

        assertThat(tree(carried, SPARK))
                .isEqualTo(tree(struct(
                        field("a", "'long'", true, "'comment': 'c'"),
                        field("b", "'integer'", true, ""),
                        field("source", "'string'", false, ""))));
        assertThat(carried.notes()).isEmpty();
    }

    @Test
    void sparkKeepsAUserDefinedTypeWhileItsStorageIsWhole() {
        String x = field("x", "'double'", false, "");
        String type =
                "{'type': 'udt', 'class': 'Point', 'sqlType': " + struct(x, field("y", "'double'", false, "")) + "}";
        String point = "optional group p { required double x; required double y; }";
        FooterKeys keys = file("a", schema(point + "required int32 a;"), SPARK, struct(field("p", type, true, "")));

        assertThat(tree(keys.carry(copy(schema(point))), SPARK)).isEqualTo(tree(struct(field("p", type, true, ""))));
        assertThat(tree(keys.carry(copy(schema("optional group p { required double x; }"))), SPARK))
                .isEqualTo(tree(struct(field("p", struct(x), true, ""))));
    }

    @Test
    void sparkLosesItsKeyRatherThanAColumn() {
        CarriedKeys carried = file("a", A, SPARK, struct(field("a", "'integer'", false, "")))
                .carry(copy(schema("required int32 a; optional int32 t (TIME(MILLIS,true));")));

        assertThat(carried.keys()).isEmpty();
        assertThat(carried.notes()).singleElement().asString().contains("column t", SPARK);
    }

    @Test
    void recordSchemasLoseWholeColumnsAndSurviveNoOtherChange() {
        String avro = "{'type': 'record', 'name': 'R', 'fields': [%s{'name': 'b', 'type': 'int', 'doc': 'd'}]}";
        String iceberg = "{'schema-id': 3, 'fields': [%s{'id': 2, 'name': 'b', 'type': 'int'}]}";
        String a = "{'id': 1, 'name': 'a', 'type': 'int'}, ";
        FooterKeys keys = file(
                "a",
                AB,
                AVRO,
                json(avro.formatted(a)),
                "iceberg.schema",
                json(iceberg.formatted(a)),
                "parquet.proto.class",
                "P");

        assertThat(keys.carry(sort(AB)).keys()).hasSize(3);
        CarriedKeys projected = keys.carry(copy(B));
        assertThat(texts(projected))
                .isEqualTo(Map.of(AVRO, json(avro.formatted("")), "iceberg.schema", json(iceberg.formatted(""))));
        assertThat(projected.notes()).singleElement().asString().endsWith(": parquet.proto.class");
        assertThat(keys.carry(copy(schema("required int64 b;"))).keys()).isEmpty();
    }

    @Test
    void avroIsDroppedWithTheDefinitionOfATypeThatItStillNames() {
        FooterKeys keys = file(
                "a",
                AB,
                AVRO,
                json("{'type': 'record', 'name': 'R', 'fields': ["
                        + "{'name': 'a', 'type': {'type': 'enum', 'name': 'E', 'symbols': ['X']}},"
                        + "{'name': 'b', 'type': ['null', 'space.E']}]}"));

        assertThat(texts(keys.carry(copy(A)))).containsOnlyKeys(AVRO);
        assertThat(keys.carry(copy(B)).keys()).isEmpty();
    }
}
