package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;

/** Decides which minimums and maximums of one column of one file can be believed. */
final class BoundRules {
    /** Stands for the column order of a footer that declares none. */
    static final int UNDECLARED = -1;

    private final Column column;
    private final SortOrder order;
    private final int declaredOrder;
    private final WriterVersion writer;

    /** The declared order is a tag of the ColumnOrder union. */
    BoundRules(Column column, int declaredOrder, WriterVersion writer) {
        this.column = column;
        this.order = column.order();
        this.declaredOrder = declaredOrder;
        this.writer = writer;
    }

    /** The deprecated fields always compare as signed, which suits only these orders. */
    static boolean fitsDeprecatedBounds(SortOrder order) {
        return order == SortOrder.SIGNED || order == SortOrder.FLOAT || order == SortOrder.DOUBLE;
    }

    /** Whether the statistics speak for all of a chunk's values. */
    boolean coversAllValues() {
        return column.type() != PhysicalType.BYTE_ARRAY || !writer.overlooksBytes();
    }

    /** Whether {@code min_value}, {@code max_value} and the column index follow the column's order. */
    boolean trustsBounds() {
        boolean understood = switch (declaredOrder) {
            case Tags.ColumnOrder.TYPE_ORDER -> order != SortOrder.UNDEFINED && order != SortOrder.INT96;
            case Tags.ColumnOrder.IEEE_754_TOTAL_ORDER -> order.isFloatingPoint();
            case Tags.ColumnOrder.INT96_TIMESTAMP_ORDER -> order == SortOrder.INT96;
            default -> false;
        };
        return understood && coversAllValues() && !writer.miscomputesBounds(order);
    }

    boolean trustsDeprecatedBounds() {
        return (declaredOrder == UNDECLARED || declaredOrder == Tags.ColumnOrder.TYPE_ORDER)
                && fitsDeprecatedBounds(order)
                && !writer.miscomputesBounds(order);
    }

    /** Drops both bounds if either is NaN or no value of the column, and widens a zero to admit both zeros. */
    Statistics check(Statistics read) {
        byte[] min = read.min();
        byte[] max = read.max();
        if ((min != null && !isValue(min)) || (max != null && !isValue(max))) {
            return read.withoutBounds();
        }
        if (order.isFloatingPoint()) {
            if (min != null && magnitude(min) == 0) {
                min[min.length - 1] = Byte.MIN_VALUE;
            }
            if (max != null && magnitude(max) == 0) {
                max[max.length - 1] = 0;
            }
        }
        return read;
    }

    private boolean isValue(byte[] bound) {
        int length = column.type() == PhysicalType.BOOLEAN ? 1 : column.typeLength();
        return switch (order) {
            case BYTES -> true;
            case DECIMAL -> length == 0 ? bound.length > 0 : bound.length == length;
            case FLOAT16 -> bound.length == length && magnitude(bound) <= 0x7C00;
            case FLOAT -> bound.length == length && magnitude(bound) <= 0x7F80_0000;
            case DOUBLE -> bound.length == length && magnitude(bound) <= 0x7FF0_0000_0000_0000L;
            case SIGNED, UNSIGNED, INT96, UNDEFINED -> bound.length == length;
        };
    }

    /** The bits of a little-endian floating-point number without its sign: above infinity's, they are a NaN. */
    private static long magnitude(byte[] bound) {
        long bits = bound[bound.length - 1] & 0x7F;
        for (int i = bound.length - 2; i >= 0; i--) {
            bits = bits << Byte.SIZE | (bound[i] & 0xFF);
        }
        return bits;
    }
}
