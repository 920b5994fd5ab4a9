package dev.marquetry.internal.engine.run;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.tape.Tape;

/**
 * The header of one column of a block: where its levels and values lie on the tape. Unless a row's place follows from
 * its number, <em>marks</em> give the entry, value and byte at which every {@code stride}th row starts.
 *
 * @param numbers the values or their codes; unused if {@code byteCount} is not negative
 * @param byteCount the length of the values in PLAIN form, or -1 if they are numbers or codes
 * @param stride 0 if there are no marks
 */
record StoredColumn(
        StoredIntegers repetitions,
        StoredIntegers definitions,
        StoredIntegers numbers,
        long bytesPosition,
        long marksPosition,
        int entryCount,
        int byteCount,
        int stride,
        boolean coded) {
    static final int HEADER_BYTES = 3 * StoredIntegers.HEADER_BYTES + 2 * Long.BYTES + 3 * Integer.BYTES + 1;
    static final int MARK_BYTES = 3 * Integer.BYTES;

    private static final int LONGEST_STRIDE = 64;

    /** A range is read from mark to mark, so marks lie closer where rows are large. */
    private static final int MOST_BETWEEN_MARKS = 16 * 1024;

    static StoredColumn write(Vector vector, Tape tape, ByteSink buffer) {
        StoredIntegers repetitions = StoredIntegers.write(vector.repetitions(), tape, buffer);
        StoredIntegers definitions = StoredIntegers.write(vector.definitions(), tape, buffer);
        Values values = vector.values();
        StoredIntegers numbers = definitions;
        long bytesPosition = tape.length();
        int byteCount = -1;
        if (values instanceof Binaries binaries) {
            byteCount = binaries.start(binaries.size());
            tape.append(binaries.data(), 0, byteCount);
        } else {
            numbers = StoredIntegers.write(vector.integersOrCodes(), tape, buffer);
        }
        long marksPosition = tape.length();
        int stride = vector.isDense() && (byteCount < 0 || vector.shape().width() > 0) ? 0 : LONGEST_STRIDE;
        while (stride > 0 && !listMarks(vector, stride, buffer)) {
            stride /= 2;
        }
        if (stride > 0) {
            tape.append(buffer);
        }
        return new StoredColumn(
                repetitions,
                definitions,
                numbers,
                bytesPosition,
                marksPosition,
                vector.entries(),
                byteCount,
                stride,
                values instanceof Coded);
    }

    static StoredColumn readHeader(ByteSource header) {
        return new StoredColumn(
                StoredIntegers.readHeader(header),
                StoredIntegers.readHeader(header),
                StoredIntegers.readHeader(header),
                header.readLittleEndian(Long.BYTES),
                header.readLittleEndian(Long.BYTES),
                (int) header.readLittleEndian(Integer.BYTES),
                (int) header.readLittleEndian(Integer.BYTES),
                (int) header.readLittleEndian(Integer.BYTES),
                header.readUnsignedByte() != 0);
    }

    void writeHeader(ByteSink header) {
        repetitions.writeHeader(header);
        definitions.writeHeader(header);
        numbers.writeHeader(header);
        header.writeLittleEndian(bytesPosition, Long.BYTES);
        header.writeLittleEndian(marksPosition, Long.BYTES);
        header.writeLittleEndian(entryCount, Integer.BYTES);
        header.writeLittleEndian(byteCount, Integer.BYTES);
        header.writeLittleEndian(stride, Integer.BYTES);
        header.writeByte(coded ? 1 : 0);
    }

    boolean holdsBytes() {
        return byteCount >= 0;
    }

    /** Lists the marks, the last at the end of the rows, unless they would lie too far apart. */
    private static boolean listMarks(Vector vector, int stride, ByteSink marks) {
        marks.truncate(0);
        Binaries binaries = vector.values() instanceof Binaries values ? values : null;
        long previous = 0;
        for (int mark = 0; mark - stride < vector.rows(); mark += stride) {
            int row = Math.min(mark, vector.rows());
            int entry = vector.entryStart(row);
            int value = vector.valueStart(row);
            int bytes = binaries == null ? 0 : binaries.start(value);
            if (stride > 1 && (long) entry + bytes - previous > MOST_BETWEEN_MARKS) {
                return false;
            }
            previous = (long) entry + bytes;
            marks.writeLittleEndian(entry | (long) value << Integer.SIZE, Long.BYTES);
            marks.writeLittleEndian(bytes, Integer.BYTES);
        }
        return true;
    }
}
