package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;

/** Iceberg's bucket: 32-bit Murmur3 of a value's bytes, which do not depend on its width, unit or padding. */
final class Buckets {
    private static final long NANOS_PER_MICRO = 1_000;

    private final int count;

    private Buckets(int count) {
        this.count = count;
    }

    static Transform of(int count, Column column) {
        Buckets buckets = new Buckets(count);
        long mask = column.order() == SortOrder.UNSIGNED ? Bytes.mask(column.typeLength() * Byte.SIZE) : -1;
        List<Transform.Step> steps = switch (Meaning.of(column)) {
            case INTEGER, DATE -> List.of(Transform.ofNumbers(number -> buckets.ofLong(number & mask)));
            case TIME, TIMESTAMP ->
                List.of(Periods.count(Clock.of(column), NANOS_PER_MICRO), Transform.ofNumbers(buckets::ofLong));
            case DECIMAL -> List.of(buckets.ofDecimals(column));
            case TEXT, BYTES, UUID -> List.of(Transform.ofBytes(buckets::ofBytes));
            case BOOLEAN, FLOAT, INTERVAL ->
                throw Transform.wrongType("bucket", column, "no boolean, floating-point number or interval");
        };
        return new Transform(steps, bucket -> Long.toString(Transform.bits(bucket)));
    }

    private Transform.Step ofDecimals(Column column) {
        return Shape.of(column).binary()
                ? Transform.ofBytes((data, offset, length) -> ofDecimal(Truncation.unscaled(data, offset, length)))
                : Transform.ofNumbers(unscaled -> ofDecimal(BigInteger.valueOf(unscaled)));
    }

    private long ofDecimal(BigInteger unscaled) {
        byte[] shortest = unscaled.toByteArray();
        return ofBytes(shortest, 0, shortest.length);
    }

    /** The library hashes a long's big-endian bytes, and Iceberg its little-endian ones. */
    private long ofLong(long number) {
        return ofHash(MurmurHash3.hash32(Long.reverseBytes(number), 0));
    }

    private long ofBytes(byte[] data, int offset, int length) {
        return ofHash(MurmurHash3.hash32x86(data, offset, length, 0));
    }

    private long ofHash(int hash) {
        return (hash & Integer.MAX_VALUE) % count;
    }
}
