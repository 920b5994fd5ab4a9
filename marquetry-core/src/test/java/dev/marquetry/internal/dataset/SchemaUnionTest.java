package dev.marquetry.internal.dataset;

import static dev.marquetry.internal.dataset.Samples.read;
import static dev.marquetry.internal.dataset.Samples.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaUnionTest {
    @TempDir
    Path folder;

    private int files;

    private String file(String fields, Map<?, ?>... rows) {
        return write(folder.resolve(files++ + ".parquet"), fields, rows);
    }

    /** The two files read as the one that parquet-java wrote in the united schema, whichever comes first. */
    private static void assertUnion(String first, String second, String expected) {
        assertThat(read(first, second).fields()).isEqualTo(read(expected).fields());
        assertThat(read(first, second).columns()).isEqualTo(read(expected).columns());
        assertThat(read(second, first).dataset().schema())
                .isEqualTo(read(first, second).dataset().schema());
    }

    @Test
    void missingColumnsAreNullAndOrderDoesNotMatter() {
        Map<?, ?> narrow = Map.of("x", 1, "z", "only here");
        Map<?, ?> wide = Map.of("x", 2, "y", 3, "w", 4);
        assertUnion(
                file("required binary z (STRING); required int32 x;", narrow),
                file("required int32 x = 7; required int32 y; optional int32 w;", wide),
                file(
                        "required int32 x = 7; optional int32 y; optional int32 w; optional binary z (STRING);",
                        narrow,
                        wide));
    }

    @Test
    void nestedFieldsAreNullWhereverTheirParentIsPresent() {
        String list = "%s group l (LIST) { repeated group list { %s group element { %s } } }";
        String tags = "repeated int32 tags;";
        Map<?, ?> full = Map.of(
                "l",
                Map.of(
                        "list",
                        List.of(
                                Map.of("element", Map.of("tags", List.of(1, 2, 3))),
                                Map.of(),
                                Map.of("element", Map.of()))));
        Map<?, ?> empty = Map.of("l", Map.of());
        Map<?, ?> other = Map.of("l", Map.of("list", List.of(Map.of("element", Map.of("y", 5, "s", Map.of("z", 6))))));
        String added = "%1$s int32 y; %1$s group s { required int32 z; }";
        assertUnion(
                file(list.formatted("optional", "optional", tags), full, empty, Map.of(), full),
                file(list.formatted("required", "required", added.formatted("required")), other, empty),
                file(
                        list.formatted("optional", "optional", added.formatted("optional") + tags),
                        full,
                        empty,
                        Map.of(),
                        full,
                        other,
                        empty));
    }

    @Test
    void aRequiredGroupThatBecomesOptionalIsStillPresent() {
        Map<?, ?> first = Map.of("s", Map.of("a", 1));
        Map<?, ?> second = Map.of("s", Map.of("a", 2, "b", 3));
        assertUnion(
                file("required group s { required int32 a; }", first),
                file("optional group s { required int32 a; required int32 b; }", second, Map.of()),
                file("optional group s { required int32 a; optional int32 b; }", first, second, Map.of()));
    }

    @Test
    void listsAndMapsAreMatchedByPosition() {
        String modern = "optional group l (LIST) { repeated group list { optional int64 element; } }"
                + " optional group m (MAP) { repeated group key_value { required int32 key; optional int32 value; } }"
                + " optional int32 x;";
        String map =
                " optional group m (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 k; required int32 v; } }";
        Map<?, ?> entries = Map.of("map", List.of(Map.of("k", 1, "v", 2)));
        String expected = file(
                modern,
                Map.of(
                        "l", Map.of("list", List.of(Map.of("element", 1L), Map.of("element", -2L))),
                        "m", Map.of("key_value", List.of(Map.of("key", 1, "value", 2)))),
                Map.of());
        assertUnion(
                file(
                        "optional group l (LIST) { repeated int32 array; }" + map,
                        Map.of("l", Map.of("array", List.of(1, -2)), "m", entries)),
                file(modern, Map.of()),
                expected);
        assertUnion(
                file(
                        "optional group l (LIST) { repeated group bag { optional int32 item; } }" + map,
                        Map.of("l", Map.of("bag", List.of(Map.of("item", 1), Map.of("item", -2))), "m", entries)),
                file(modern, Map.of()),
                expected);
    }

    @Test
    void aColumnOfNoTypeTakesTheOthers() {
        assertUnion(
                file("optional int32 x (UNKNOWN);", Map.of()),
                file("required binary x (STRING);", Map.of("x", "a")),
                file("optional binary x (STRING);", Map.of(), Map.of("x", "a")));
    }

    @Test
    void numbersWidenWithoutLoss() throws SQLException {
        String copy = "COPY (SELECT %s) TO '" + folder + "/%s.parquet'";
        Samples.duckDb(
                copy.formatted(
                        "-5::INT i, 4294967295::UINT32 u, 200::UINT8 b, 0.1::FLOAT f, -1.25::DECIMAL(4,2) d,"
                                + " -1.25::DECIMAL(4,2) e, -123456789012345678901.5::DECIMAL(22,1) g",
                        "a"),
                copy.formatted(
                        "5000000000 i, -1::INT u, -1::TINYINT b, 0.1::DOUBLE f, 123456789.5::DECIMAL(10,1) d,"
                                + " 7.001::DECIMAL(30,3) e, 0.25::DECIMAL(22,2) g",
                        "b"));
        Samples.Contents contents = read(folder);
        assertThat(contents.columns())
                .isEqualTo(Map.of(
                        "i", List.of("-5", "5000000000"),
                        "u", List.of("4294967295", "-1"),
                        "b", List.of("200", "-1"),
                        "f", List.of(Double.toString(0.1f), "0.1"),
                        "d", List.of("-1.25", "123456789.50"),
                        "e", List.of("-1.250", "7.001"),
                        "g", List.of("-123456789012345678901.50", "0.25")));
        assertThat(contents.fields())
                .contains(
                        "u: required INT64",
                        "d: required INT64 Decimal[precision=11, scale=2]",
                        "g: required FIXED_LEN_BYTE_ARRAY(10) Decimal[precision=23, scale=2]");
    }

    @Test
    void aDecimalThatBreaksItsTypeIsNotCutShort() {
        String liar = file("required int64 d (DECIMAL(4,0));", Map.of("d", 1L << 40));
        String other = file("required int32 d (DECIMAL(9,1));", Map.of("d", 1));
        assertThatThrownBy(() -> read(liar, other))
                .hasMessageContaining(liar + ", column d: a decimal has more digits");
    }

    @Test
    void clashesNameTheColumnAndBothFilesAndCanBeLeftOut() {
        String variant = "optional group c (VARIANT(1)) { required binary metadata; optional binary value; %s }";
        String[][] pairs = {
            {"optional int32 c;", "optional binary c (STRING);"},
            {"optional int64 c;", "optional double c;"},
            {"optional int64 c;", "optional int64 c (INTEGER(64,false));"},
            {"optional int32 c;", "optional int32 c (DATE);"},
            {"optional int32 c;", "repeated int32 c;"},
            {"optional int32 c;", "optional group c { optional int32 a; }"},
            {"optional int64 c (TIMESTAMP(MICROS,true));", "optional int64 c (TIMESTAMP(MICROS,false));"},
            {"optional int32 c = 1;", "optional int32 c = 2;"},
            {"optional int32 c = 1;", "optional int32 c2 = 1;"},
            {variant.formatted(""), variant.formatted("optional int32 typed_value;")},
        };
        for (String[] pair : pairs) {
            String first = file(pair[0] + " required int32 x;", Map.of("x", 1));
            String second = file(pair[1] + " required int32 x;", Map.of("x", 2));
            assertThatThrownBy(() -> read(first, second), pair[1]).hasMessageContainingAll("column c", first, second);
            assertThat(read(new DatasetRequest(List.of(first, second), List.of("!c*"), null, null))
                            .columns())
                    .isEqualTo(Map.of("x", List.of("1", "2")));
        }
    }

    @Test
    void oneSchemaIsCarriedAsItIs() throws IOException {
        String file = file("optional group l (LIST) = 1 { repeated int32 array = 1; } optional int96 t = 3;"
                + " optional int32 n (UNKNOWN); repeated group g { required fixed_len_byte_array(3) f; }");
        Schema stored = Samples.with(new LocalStorage(), 1 << 20, 1, resources -> {
            try (InputFile input = resources
                    .storage()
                    .open(Objects.requireNonNull(resources.storage().stat(file)))) {
                return Footer.read(input, resources.budget().open()).schema();
            }
        });
        Path copy = Files.copy(Path.of(file), folder.resolve("copy.parquet"));
        assertThat(read(file, copy).dataset().schema()).isEqualTo(stored);
    }
}
