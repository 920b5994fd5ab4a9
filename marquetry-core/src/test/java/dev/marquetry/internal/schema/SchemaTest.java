package dev.marquetry.internal.schema;

import static dev.marquetry.internal.schema.Repetition.OPTIONAL;
import static dev.marquetry.internal.schema.Repetition.REPEATED;
import static dev.marquetry.internal.schema.Repetition.REQUIRED;
import static dev.marquetry.internal.schema.SchemaElement.group;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaTest {
    static SchemaElement leaf(String name, Repetition repetition) {
        return new SchemaElement(PhysicalType.INT32, null, repetition, name, null, null, null, null, null, null);
    }

    @Test
    void countsLevelsBelowTheRoot() {
        Schema schema = Schema.of(List.of(
                group("root", REPEATED, 2),
                leaf("id", REQUIRED),
                group("a", OPTIONAL, 1),
                group("b", REPEATED, 2),
                leaf("c", OPTIONAL),
                leaf("d", REPEATED)));

        assertThat(schema.columns())
                .map(column -> column.name() + " " + column.maxDefinition() + " " + column.maxRepetition())
                .containsExactly("id 0 0", "a.b.c 3 1", "a.b.d 3 2");
        Field a = schema.root().children().get(1);
        assertThat(List.of(a.firstColumn(), a.endColumn())).containsExactly(1, 3);
    }

    @Test
    void refusesABrokenTree() {
        assertThatThrownBy(() -> Schema.of(List.of(group("root", null, Integer.MAX_VALUE))))
                .hasMessageContaining("fewer fields");
        assertThatThrownBy(() -> Schema.of(List.of(group("root", null, 0), leaf("a", REQUIRED))))
                .hasMessageContaining("no group");
        assertThatThrownBy(() -> flat("root", leaf("a", null))).hasMessageContaining("neither required");
    }

    @Test
    void hasLimits() {
        assertThat(nested(100).column(0).maxDefinition()).isEqualTo(100);
        assertThatThrownBy(() -> nested(101)).hasMessageContaining("deeper than 100");
        assertThatThrownBy(() -> Schema.of(Collections.nCopies(1_000_001, leaf("a", REQUIRED))))
                .hasMessageContaining("limit is 1000000");
    }

    @Test
    void comparesElementForElement() {
        SchemaElement a = leaf("a", REQUIRED);
        SchemaElement b = leaf("b", REQUIRED);
        Schema schema = flat("root", a, b);

        assertThat(schema)
                .isEqualTo(flat("root", a, b))
                .hasSameHashCodeAs(flat("root", a, b))
                .isNotEqualTo(flat("spark", a, b));
    }

    private static Schema flat(String root, SchemaElement... leaves) {
        List<SchemaElement> elements = new ArrayList<>(List.of(leaves));
        elements.add(0, group(root, null, leaves.length));
        return Schema.of(elements);
    }

    private static Schema nested(int depth) {
        List<SchemaElement> elements = new ArrayList<>(Collections.nCopies(depth, group("g", OPTIONAL, 1)));
        elements.add(leaf("a", OPTIONAL));
        return Schema.of(elements);
    }
}
