package dev.marquetry.internal.engine.run;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Packing;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.tape.Tape;

/**
 * Integers on a tape, as they were in memory: packed, or as a table of runs. Constants take no bytes at all.
 *
 * @param runCount 0 if they are packed
 */
record StoredIntegers(long position, int runCount, Packing packing, long min, long max) {
    static final int HEADER_BYTES = 4 * Long.BYTES + Short.BYTES + Byte.BYTES;

    private static final int RUN_BYTES = Integer.BYTES + Long.BYTES;

    /** Values that must be widened pass through a buffer of this many, which stays in cache. */
    private static final int STEP = 16 * 1024;

    static StoredIntegers write(Integers values, Tape tape, ByteSink buffer) {
        Runs runs = values.runs();
        long position = tape.length();
        if (runs == null) {
            tape.append(values.data(), 0, values.size() * values.packing().width());
            return new StoredIntegers(position, 0, values.packing(), values.min(), values.max());
        }
        if (runs.count() == 1) {
            return new StoredIntegers(position, 1, values.packing(), runs.value(0), runs.value(0));
        }
        buffer.truncate(0);
        for (int run = 0; run < runs.count(); run++) {
            buffer.writeLittleEndian(runs.end(run), Integer.BYTES);
            buffer.writeLittleEndian(runs.value(run), Long.BYTES);
        }
        tape.append(buffer);
        return new StoredIntegers(position, runs.count(), values.packing(), values.min(), values.max());
    }

    static StoredIntegers readHeader(ByteSource header) {
        return new StoredIntegers(
                header.readLittleEndian(Long.BYTES),
                (int) header.readLittleEndian(Short.BYTES),
                new Packing(header.readUnsignedByte(), header.readLittleEndian(Long.BYTES)),
                header.readLittleEndian(Long.BYTES),
                header.readLittleEndian(Long.BYTES));
    }

    void writeHeader(ByteSink header) {
        header.writeLittleEndian(position, Long.BYTES);
        header.writeLittleEndian(runCount, Short.BYTES);
        header.writeByte(packing.width());
        header.writeLittleEndian(packing.base(), Long.BYTES);
        header.writeLittleEndian(min, Long.BYTES);
        header.writeLittleEndian(max, Long.BYTES);
    }

    /** Appends a range to {@code target}. */
    void load(Tape tape, int from, int count, Integers target, ByteSink buffer) {
        if (count == 0 || min == max) {
            target.appendRun(min, count);
        } else if (runCount > 0) {
            loadRuns(tape, from, from + count, target, buffer.reserve((long) runCount * RUN_BYTES));
        } else {
            target.admit(min, max);
            byte[] room = target.reservePacked(count);
            int width = packing.width();
            if (target.packing().width() == width) {
                tape.read(position + (long) from * width, room, target.size() * width, count * width);
                target.appendReserved(count);
                return;
            }
            for (int done = 0; done < count; done += STEP) {
                int length = Math.min(STEP, count - done);
                byte[] bytes = buffer.reserve((long) length * packing.width());
                tape.read(position + (long) (from + done) * packing.width(), bytes, 0, length * packing.width());
                target.appendAdmitted(packing, bytes, 0, length);
            }
        }
    }

    private void loadRuns(Tape tape, int from, int to, Integers target, byte[] table) {
        tape.read(position, table, 0, runCount * RUN_BYTES);
        for (int entry = 0, next = from; next < to; entry += RUN_BYTES) {
            int end = Math.min(to, Bytes.getInt(table, entry));
            if (end > next) {
                target.appendRun(Bytes.getLong(table, entry + Integer.BYTES), end - next);
                next = end;
            }
        }
    }
}
