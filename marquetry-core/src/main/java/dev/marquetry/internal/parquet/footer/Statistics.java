package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says of a chunk's values. A bound is a PLAIN value with no length prefix, and is null when it is
 * absent or cannot be trusted. Bounds say nothing about NaN. A count is -1 when it is unknown.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content, and never modified.
public record Statistics(
        byte @Nullable [] min,
        byte @Nullable [] max,
        boolean minExact,
        boolean maxExact,
        long nullCount,
        long nanCount) {

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Statistics that
                && Arrays.equals(min, that.min)
                && Arrays.equals(max, that.max)
                && minExact == that.minExact
                && maxExact == that.maxExact
                && nullCount == that.nullCount
                && nanCount == that.nanCount;
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(min), Arrays.hashCode(max), minExact, maxExact, nullCount, nanCount);
    }

    static Statistics read(ThriftReader in, BoundRules rules) {
        byte[] min = null;
        byte[] max = null;
        byte[] oldMin = null;
        byte[] oldMax = null;
        boolean minExact = false;
        boolean maxExact = false;
        long nullCount = -1;
        long nanCount = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.Statistics.OLD_MAX -> oldMax = in.readBinary();
                case Tags.Statistics.OLD_MIN -> oldMin = in.readBinary();
                case Tags.Statistics.NULL_COUNT -> nullCount = Math.max(-1, in.readLong());
                case Tags.Statistics.MAX -> max = in.readBinary();
                case Tags.Statistics.MIN -> min = in.readBinary();
                case Tags.Statistics.MAX_EXACT -> maxExact = in.readBoolean();
                case Tags.Statistics.MIN_EXACT -> minExact = in.readBoolean();
                case Tags.Statistics.NAN_COUNT -> nanCount = Math.max(-1, in.readLong());
                default -> in.skip(tag);
            }
        }
        nullCount = rules.coversAllValues() ? nullCount : -1;
        if ((min != null || max != null) && rules.trustsBounds()) {
            return rules.check(new Statistics(min, max, minExact, maxExact, nullCount, nanCount));
        }
        Statistics old = new Statistics(oldMin, oldMax, false, false, nullCount, nanCount);
        return rules.trustsDeprecatedBounds() ? rules.check(old) : old.withoutBounds();
    }

    void write(Column column, ThriftWriter out) {
        SortOrder order = column.order();
        out.beginStruct(Tags.ColumnMetaData.STATISTICS);
        if (min != null && max != null && BoundRules.fitsDeprecatedBounds(order)) {
            out.writeBinary(Tags.Statistics.OLD_MAX, max);
            out.writeBinary(Tags.Statistics.OLD_MIN, min);
        }
        if (nullCount >= 0) {
            out.writeNumber(Tags.Statistics.NULL_COUNT, nullCount);
        }
        if (max != null) {
            out.writeBinary(Tags.Statistics.MAX, max);
        }
        if (min != null) {
            out.writeBinary(Tags.Statistics.MIN, min);
        }
        if (max != null) {
            out.writeBoolean(Tags.Statistics.MAX_EXACT, maxExact);
        }
        if (min != null) {
            out.writeBoolean(Tags.Statistics.MIN_EXACT, minExact);
        }
        if (nanCount >= 0 && order.isFloatingPoint()) {
            out.writeNumber(Tags.Statistics.NAN_COUNT, nanCount);
        }
        out.endStruct();
    }

    public Statistics withoutBounds() {
        return new Statistics(null, null, false, false, nullCount, nanCount);
    }
}
