package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Eight bytes for each top-level column, to tell whether a job changed it without keeping the input's schemas. */
final class Fingerprints implements Serializable {
    private static final Fingerprints MIXED = new Fingerprints(new long[0]);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final long[] columns;

    private Fingerprints(long[] columns) {
        this.columns = columns;
    }

    static Fingerprints of(Schema schema) {
        List<Field> fields = schema.root().children();
        long[] columns = new long[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = add(1, fields.get(i));
        }
        return new Fingerprints(columns);
    }

    /** Files with different schemas have no column that is known to be unchanged. */
    Fingerprints unite(Fingerprints other) {
        return sameAs(other) ? this : MIXED;
    }

    boolean sameAs(Fingerprints other) {
        return Arrays.equals(columns, other.columns);
    }

    boolean containsAll(Fingerprints other) {
        long[] sorted = columns.clone();
        Arrays.sort(sorted);
        for (long column : other.columns) {
            if (Arrays.binarySearch(sorted, column) < 0) {
                return false;
            }
        }
        return true;
    }

    private static long add(long before, Field field) {
        SchemaElement element = field.element();
        long hash = before;
        String name = element.name();
        for (int i = 0; i < name.length(); i++) {
            hash = mix(hash, name.charAt(i));
        }
        hash = mix(hash, element.type() == null ? -1 : element.type().id());
        hash = mix(hash, String.valueOf(element.repetition()).hashCode());
        hash = mix(mix(hash, element.typeLength()), element.convertedType());
        hash = mix(mix(mix(hash, element.scale()), element.precision()), element.fieldId());
        if (element.annotation() != null) {
            for (byte part : element.annotation().thrift()) {
                hash = mix(hash, part);
            }
        }
        hash = mix(hash, field.children().size());
        for (Field child : field.children()) {
            hash = add(hash, child);
        }
        return hash;
    }

    private static long mix(long hash, @Nullable Integer part) {
        return mix(hash, part == null ? Long.MIN_VALUE : part.longValue());
    }

    private static long mix(long hash, long part) {
        return Long.rotateLeft((hash ^ part) * MULTIPLIER, 29);
    }
}
