package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.json;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.sort;
import static dev.marquetry.internal.metadata.KeyFixtures.split;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static dev.marquetry.internal.metadata.KeyFixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.GeometryType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeoKeyTest {
    private static final Schema ALL =
            schema("optional binary g; optional binary h; optional group box { optional double xmin; }");
    private static final String COVERING = "'covering': {'bbox': {'xmin': ['box', 'xmin']}}";
    private static final String POINTS =
            "'encoding': 'WKB', 'geometry_types': ['Point'], 'bbox': [0, 0, 1, 1], " + COVERING;
    private static final String UNKNOWN_EXTENT = "'encoding': 'WKB', 'geometry_types': [], " + COVERING;

    private static String geo(String column) {
        return json("{'version': '1.1.0', 'primary_column': 'g', 'columns': {'g': {" + column + "}}, 'x': 1}");
    }

    @Test
    void keepsBoundsThroughASortButNotASplitOrAMerge() {
        FooterKeys keys = file("a", ALL, "geo", geo(POINTS));
        FooterKeys other =
                file("b", ALL, "geo", geo(POINTS.replace("1, 1", "2, 2").replace("Point", "Polygon")));

        assertThat(texts(keys.carry(sort(ALL)))).containsEntry("geo", geo(POINTS));
        assertThat(tree(keys.carry(split(ALL)), "geo")).isEqualTo(tree(geo(UNKNOWN_EXTENT)));
        assertThat(tree(keys.merge(other).carry(copy(ALL)), "geo")).isEqualTo(tree(geo(UNKNOWN_EXTENT)));
        assertThat(tree(keys.merge(file("c", ALL)).carry(copy(ALL)), "geo"))
                .isEqualTo(tree(geo("'encoding': 'WKB', 'geometry_types': []")));
    }

    @Test
    void followsAProjection() {
        FooterKeys keys = file("a", ALL, "geo", geo(POINTS + "}, 'h': {" + POINTS));

        assertThat(tree(keys.carry(copy(schema("optional binary h;"))), "geo"))
                .isEqualTo(tree("{'version': '1.1.0', 'primary_column': 'h', 'x': 1, 'columns': {'h': "
                        + "{'encoding': 'WKB', 'geometry_types': ['Point'], 'bbox': [0, 0, 1, 1]}}}"));
        assertThat(keys.carry(copy(schema("optional int32 other;"))).keys()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'crs': null", "'crs': {'id': {'authority': 'EPSG', 'code': 3857}}", "'edges': 'spherical'"})
    void refusesOtherCoordinates(String member) {
        FooterKeys both = file("a.parquet", ALL, "geo", geo(POINTS)).merge(file("b.parquet", ALL, "geo", geo(member)));

        assertThatThrownBy(() -> both.carry(copy(ALL)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("column g", "key geo", "a.parquet", "b.parquet");
        assertThat(both.carry(copy(schema("optional binary h;"))).keys()).isEmpty();
    }

    @Test
    void mergesTwoSpellingsOfOneSystem() {
        String crs = "'geometry_types': [], 'crs': {'$schema': 'v%d', 'id': {'authority': 'EPSG', 'code': 3857}}";
        FooterKeys both =
                file("a", ALL, "geo", geo(crs.formatted(1))).merge(file("b", ALL, "geo", geo(crs.formatted(2))));

        assertThat(tree(both.carry(copy(ALL)), "geo")).isEqualTo(tree(geo(crs.formatted(2))));
    }

    @Test
    void guardsTheCoordinateSystemOfGeometryColumns() {
        Schema named = geometry("projjson:system");
        FooterKeys keys = file("a.parquet", named, "system", "one");

        assertThat(keys.merge(file("b.parquet", ALL)).carry(copy(named)))
                .isEqualTo(new CarriedKeys(List.of(KeyValue.of("system", "one")), List.of()));
        assertThatThrownBy(() ->
                        keys.merge(file("b.parquet", named, "system", "two")).carry(copy(named)))
                .hasMessageContainingAll("footer key system", "a.parquet", "b.parquet");
        assertThatThrownBy(() ->
                        keys.merge(file("b.parquet", geometry("srid:5070"))).carry(copy(named)))
                .hasMessageContainingAll("column shape", "srid:5070", "a.parquet", "b.parquet");
    }

    private static Schema geometry(String crs) {
        var shape = new org.apache.parquet.format.SchemaElement("shape")
                .setType(org.apache.parquet.format.Type.BYTE_ARRAY)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setLogicalType(org.apache.parquet.format.LogicalType.GEOMETRY(new GeometryType().setCrs(crs)));
        var root = new org.apache.parquet.format.SchemaElement("m").setNum_children(1);
        return schema(new org.apache.parquet.format.FileMetaData(1, List.of(root, shape), 0, List.of()));
    }
}
