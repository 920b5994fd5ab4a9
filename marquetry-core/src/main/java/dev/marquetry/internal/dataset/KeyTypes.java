package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.scan.FolderValues;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Types the keys of other writers' folders. */
final class KeyTypes {
    private KeyTypes() {}

    /** The first type in which every value prints back as it is spelled, so that {@code 01001} stays text. */
    static SchemaElement infer(String name, Set<String> partitionPaths) {
        Set<String> values = new HashSet<>();
        for (String path : partitionPaths) {
            HiveNames.Segment segment = FolderValues.segment(path, name);
            if (segment != null && segment.value() != null && !segment.bareNull()) {
                values.add(segment.value());
            }
        }
        List<SchemaElement> candidates = List.of(
                Leaves.plain(name, PhysicalType.INT64),
                Leaves.date(name),
                Leaves.timestamp(name),
                Leaves.plain(name, PhysicalType.BOOLEAN),
                Leaves.plain(name, PhysicalType.DOUBLE));
        for (SchemaElement candidate : candidates) {
            if (!values.isEmpty() && printsBack(candidate, values)) {
                return candidate;
            }
        }
        return Leaves.text(name, Repetition.OPTIONAL);
    }

    private static boolean printsBack(SchemaElement type, Set<String> values) {
        ValueText text = ValueText.of(new Column(0, List.of(type.name()), type, 1, 0));
        for (String value : values) {
            Scalar parsed = text.tryParse(value);
            if (parsed == null || !text.format(parsed).equals(value)) {
                return false;
            }
        }
        return true;
    }
}
