package dev.marquetry.internal.schema;

import static dev.marquetry.internal.schema.Repetition.OPTIONAL;
import static dev.marquetry.internal.schema.Repetition.REPEATED;
import static dev.marquetry.internal.schema.SchemaElement.group;
import static dev.marquetry.internal.schema.SchemaTest.leaf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnLookupTest {
    private static final Schema SCHEMA = Schema.of(List.of(
            group("root", null, 11),
            group("a", OPTIONAL, 1),
            leaf("b", OPTIONAL),
            leaf("a.b", OPTIONAL),
            leaf("x.y", OPTIONAL),
            leaf("Id", OPTIONAL),
            leaf("ID", OPTIONAL),
            leaf("ShipDate", OPTIONAL),
            leaf("twin", OPTIONAL),
            leaf("twin", OPTIONAL),
            annotated("tags", null, 1, new LogicalType.List()),
            group("list", REPEATED, 1),
            leaf("element", OPTIONAL),
            annotated("v", null, 1, new LogicalType.Variant()),
            leaf("typed_value", OPTIONAL),
            annotated("shape", PhysicalType.BYTE_ARRAY, 0, new LogicalType.Geometry())));

    @ParameterizedTest
    @CsvSource({"a.b, 0", "A.\"b\", 0", "\"a.b\", 1", "`a.b`, 1", "x.y, 2", "X.Y, 2", "ID, 4", "shipdate, 5", "tags, 8"
    })
    void findsColumns(String typedName, int index) {
        assertThat(ColumnLookup.column(SCHEMA, typedName).index()).isEqualTo(index);
    }

    @ParameterizedTest
    @CsvSource({
        "id, write Id or ID",
        "twin, 2 columns have that name",
        "ship_dat, the nearest name is ShipDate",
        "element, the nearest name is tags.list.element",
        "'', a column name is empty",
        "\"a.b, do not enclose a whole name",
        "\"a\"b, do not enclose a whole name",
        "a, such as a.b",
        "tags, it is a list",
        "tags.list.element, tags is a list",
        "v.typed_value, v is a VARIANT",
        "shape, no order for its type (optional BYTE_ARRAY Geometry)"
    })
    void refusesSortKeysSayingWhy(String typedName, String message) {
        assertThatThrownBy(() -> ColumnLookup.sortKey(SCHEMA, typedName))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.USAGE));
    }

    @Test
    void splitsOutsideQuotesAndParentheses() {
        assertThat(ColumnNames.split("a:desc, hilbert(b,\"c)\"),`d,e`,", ','))
                .containsExactly("a:desc", "hilbert(b,\"c)\")", "`d,e`", "");
        assertThatThrownBy(() -> ColumnNames.split("hilbert(a,b", ',')).hasMessageContaining("parentheses");
        assertThatThrownBy(() -> ColumnNames.split(")(", ',')).hasMessageContaining("parentheses");
    }

    @Property(seed = "1", tries = 300)
    void anyQuotedPathIsReadBack(
            @ForAll @Size(min = 1, max = 3)
                    List<@StringLength(max = 5) @Chars({'a', 'é', '.', ',', '"', '`', '(', ' '}) String> path) {
        String typed = ColumnNames.quote(path);
        assertThat(ColumnNames.split(typed + "," + typed, ',')).containsExactly(typed, typed);
        assertThat(ColumnNames.parse(typed)).isEqualTo(path);
    }

    private static SchemaElement annotated(String name, PhysicalType type, int childCount, LogicalType meaning) {
        return new SchemaElement(
                type, null, OPTIONAL, name, childCount, null, null, null, null, new Annotation(new byte[0], meaning));
    }
}
