package dev.marquetry.internal.schema;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A LogicalType union as a file stores it, with its meaning. The bytes are what is written back, so that members and
 * parameters unknown to us survive. They are never modified.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content.
public record Annotation(byte[] thrift, LogicalType meaning) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Annotation that && Arrays.equals(thrift, that.thrift);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(thrift);
    }

    @Override
    public String toString() {
        return meaning.toString();
    }
}
