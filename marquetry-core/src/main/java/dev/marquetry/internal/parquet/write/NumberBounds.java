package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;

/** Bounds of numbers, whose extremes are their words. A zero is stored as -0.0 below and +0.0 above. */
record NumberBounds(Column column) implements Bounds {
    @Override
    public int compare(long left, long right) {
        return Long.compare(left, right);
    }

    @Override
    public int compareStored(long left, byte[] leftBytes, long right, byte[] rightBytes) {
        return compare(left, right);
    }

    @Override
    public boolean isExact(long extreme, int limit) {
        return true;
    }

    @Override
    public byte[] lower(long extreme, int limit) {
        return plain(NumberWords.toBits(column.order(), extreme, true));
    }

    @Override
    public byte[] upper(long extreme, int limit) {
        return plain(NumberWords.toBits(column.order(), extreme, false));
    }

    private byte[] plain(long bits) {
        byte[] bytes = new byte[Math.max(1, column.typeLength())];
        for (int i = 0; i < bytes.length; i++) {
            bytes[column.order() == SortOrder.DECIMAL ? bytes.length - 1 - i : i] = (byte) (bits >> (i * Byte.SIZE));
        }
        return bytes;
    }
}
