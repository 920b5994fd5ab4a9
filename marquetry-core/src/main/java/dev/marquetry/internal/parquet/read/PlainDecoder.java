package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Packing;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.BitPacking;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;

/** PLAIN values. */
final class PlainDecoder implements ValueDecoder {
    private final Column column;
    private final ByteSource page;
    private final long[] batch;
    private final int firstByte;
    private long booleansRead;

    PlainDecoder(Column column, ByteSource page, long[] batch) {
        this.column = column;
        this.page = page;
        this.batch = batch;
        this.firstByte = page.position();
    }

    @Override
    public void read(int count, Vector target) {
        if (target.shape().binary()) {
            target.binaries().appendPlain(page, count);
            return;
        }
        Integers numbers = target.integers();
        for (int done = 0; done < count; done += Values.BATCH) {
            if (isPackedAsPlain(numbers)) {
                copy(count - done, numbers);
                return;
            }
            int length = Math.min(Values.BATCH, count - done);
            readNumbers(length, batch);
            numbers.append(batch, length);
        }
    }

    /** Once numbers need all of their bytes, as floats and hashes do, nothing is gained by learning their range. */
    private boolean isPackedAsPlain(Integers numbers) {
        return numbers.runs() == null
                && numbers.packing().width() == column.typeLength()
                && column.type() != PhysicalType.BOOLEAN
                && column.order() != SortOrder.DECIMAL;
    }

    private void copy(int count, Integers numbers) {
        int width = column.typeLength();
        long lowest = -1L << (width * Byte.SIZE - 1);
        numbers.admit(lowest, ~lowest);
        numbers.appendAdmitted(new Packing(width, lowest), page.array(), page.skip((long) count * width), count);
    }

    /** Reads numbers, sign-extended, into the start of {@code target}. */
    void readNumbers(int count, long[] target) {
        byte[] data = page.array();
        if (column.type() == PhysicalType.BOOLEAN) {
            page.skip(firstByte + (booleansRead + count + 7) / Byte.SIZE - page.position());
            BitPacking.unpack(data, firstByte, booleansRead, 1, target, 0, count);
            booleansRead += count;
            return;
        }
        int width = column.typeLength();
        int position = page.skip((long) count * width);
        int spare = Long.SIZE - width * Byte.SIZE;
        if (column.order() == SortOrder.DECIMAL) {
            for (int i = 0; i < count; i++) {
                target[i] = Long.reverseBytes(Bytes.getLong(data, position + i * width)) >> spare;
            }
        } else if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                target[i] = Bytes.getLong(data, position + i * Long.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = Bytes.getLong(data, position + i * width) << spare >> spare;
            }
        }
    }
}
