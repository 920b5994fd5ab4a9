package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Packing;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.BitPacking;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;

/** PLAIN values. */
final class PlainDecoder implements SelectiveDecoder {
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

    @Override
    public void skip(int count) {
        if (column.type() == PhysicalType.BOOLEAN) {
            booleansRead += count;
            page.skip(firstByte + (booleansRead + 7) / Byte.SIZE - page.position());
        } else if (column.type() == PhysicalType.BYTE_ARRAY) {
            for (int i = 0; i < count; i++) {
                page.skip(page.readLittleEndian(Integer.BYTES));
            }
        } else {
            page.skip((long) count * column.typeLength());
        }
    }

    @Override
    public void pick(int[] distances, int count, Vector target) {
        if (target.shape().binary()) {
            for (int from = 0, to = 1, passed = 0; from < count; from = to++) {
                while (to < count && distances[to] == distances[to - 1] + 1) {
                    to++;
                }
                skip(distances[from] - passed);
                read(to - from, target);
                passed = distances[to - 1] + 1;
            }
            return;
        }
        pickNumbers(distances, count, batch);
        target.integers().append(batch, count);
    }

    /** As {@link #pick}, into the start of {@code target}. */
    void pickNumbers(int[] distances, int count, long[] target) {
        int position = page.position();
        long firstBoolean = booleansRead;
        skip(distances[count - 1] + 1);
        int width = column.typeLength();
        boolean bits = column.type() == PhysicalType.BOOLEAN;
        boolean bigEndian = column.order() == SortOrder.DECIMAL;
        for (int i = 0; i < count; i++) {
            target[i] = bits
                    ? BitPacking.get(page.array(), firstByte, firstBoolean + distances[i], 1)
                    : number(page.array(), position + distances[i] * width, width, bigEndian);
        }
    }

    @Override
    public void sift(Sieve sieve, Bitmap candidates, int from, int count) {
        Shape shape = Shape.of(column);
        if (shape.binary()) {
            sieve.siftBytes(page, shape.width(), candidates, from, count);
        } else {
            sieve.siftNumbers(this, candidates, from, count);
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
        int position = page.position();
        skip(count);
        int width = column.typeLength();
        if (column.type() == PhysicalType.BOOLEAN) {
            BitPacking.unpack(data, firstByte, booleansRead - count, 1, target, 0, count);
        } else if (column.order() == SortOrder.DECIMAL) {
            for (int i = 0; i < count; i++) {
                target[i] = number(data, position + i * width, width, true);
            }
        } else if (width == Long.BYTES) {
            Bytes.getLongs(data, position, count, target);
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = number(data, position + i * width, width, false);
            }
        }
    }

    private static long number(byte[] data, int position, int width, boolean bigEndian) {
        int spare = Long.SIZE - width * Byte.SIZE;
        long word = Bytes.getLong(data, position);
        return (bigEndian ? Long.reverseBytes(word) : word << spare) >> spare;
    }
}
