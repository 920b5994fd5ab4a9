package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.StripeReader;
import java.util.Arrays;

/**
 * Hashes what each row holds of one column: its value, or why it has none, or in a list all of these in order with
 * their repetition levels. A dictionary entry is hashed once, and so is a run.
 */
final class CellHasher implements AutoCloseable {
    private final Operand operand;
    private final long seed;
    private final BlockReader reader;
    private final Arena arena;

    /** The hash of each definition level that has no value. */
    private final long[] gaps;

    private long[] entryHashes = {};
    private int entriesHashed;

    /** The columns of a pair share a number, which no other pair has. */
    CellHasher(Operand operand, int number, StripeReader stripe, Budget budget) {
        this.operand = operand;
        this.seed = Hashes.arbitrary(number);
        this.arena = budget.open();
        this.gaps = new long[operand.gaps().length];
        for (int level = 0; level < operand.gaps().length; level++) {
            gaps[level] = Hashes.arbitrary(seed + operand.gaps()[level]);
        }
        Column column = operand.column();
        this.reader = new BlockReader(
                column, (dictionary, target) -> stripe.column(column.index(), dictionary, target), budget);
    }

    /** Writes the hashes of the next rows to the start of {@code cells}, and returns those rows. */
    Vector hash(int rows, long[] cells) {
        Vector vector = reader.next(rows);
        if (vector.isDense() && vector.shape().maxRepetition() == 0) {
            hashValues(vector, cells);
            return vector;
        }
        try (Arena scratch = arena.open()) {
            // The hashes of the values, and after them those of the gaps, so that an entry's is one look-up.
            long[] hashes = scratch.longs((long) vector.valueCount() + gaps.length);
            hashValues(vector, hashes);
            System.arraycopy(gaps, 0, hashes, vector.valueCount(), gaps.length);
            byte[] definitions = vector.definitions().levels(scratch);
            if (vector.shape().maxRepetition() == 0) {
                spread(definitions, rows, hashes, vector.valueCount(), cells);
            } else {
                chain(
                        vector.repetitions().levels(scratch),
                        definitions,
                        vector.entries(),
                        hashes,
                        vector.valueCount(),
                        cells);
                Hashes.mix(cells, 0, rows, 0);
            }
        }
        return vector;
    }

    @Override
    public void close() {
        reader.close();
        arena.close();
    }

    private void hashValues(Vector vector, long[] target) {
        int count = vector.valueCount();
        if (count == 0) {
            return;
        }
        if (vector.values() instanceof Coded coded) {
            lookUp(coded.codes(), entryHashes(coded.listed()), target);
        } else if (vector.values() instanceof Binaries binaries) {
            hashBinaries(binaries, 0, target);
        } else {
            hashNumbers(vector.integers(), target);
        }
    }

    private static void lookUp(Integers codes, long[] table, long[] target) {
        int count = codes.size();
        if (codes.runs() == null && codes.packing().width() == Byte.BYTES) {
            lookUpBytes(codes.data(), (int) codes.packing().base(), count, table, target);
            return;
        }
        codes.read(0, count, target);
        for (int i = 0; i < count; i++) {
            target[i] = table[(int) target[i]];
        }
    }

    private static void lookUpBytes(byte[] codes, int base, int count, long[] table, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = table[base + ((codes[i] - base) & 0xFF)];
        }
    }

    private void hashNumbers(Integers numbers, long[] target) {
        Runs runs = numbers.runs();
        if (runs == null) {
            numbers.read(0, numbers.size(), target);
            hashInPlace(target, numbers.size());
            return;
        }
        for (int run = 0; run < runs.count(); run++) {
            target[run] = runs.value(run);
        }
        hashInPlace(target, runs.count());
        // From the last, so that a run's hash is not overwritten before its turn.
        for (int run = runs.count() - 1; run >= 0; run--) {
            Arrays.fill(target, runs.start(run), runs.end(run), target[run]);
        }
    }

    private void hashInPlace(long[] numbers, int count) {
        operand.form().convert(numbers, count);
        Hashes.mix(numbers, 0, count, seed);
    }

    private void hashBinaries(Binaries values, int from, long[] target) {
        operand.form().convert(values, from, target);
        Hashes.mix(target, from, values.size(), seed);
    }

    private long[] entryHashes(Binaries entries) {
        if (entries.size() > entryHashes.length) {
            long[] larger = arena.longs(Arena.grown(entriesHashed, entries.size()));
            System.arraycopy(entryHashes, 0, larger, 0, entriesHashed);
            arena.release(entryHashes);
            entryHashes = larger;
        }
        hashBinaries(entries, entriesHashed, entryHashes);
        entriesHashed = entries.size();
        return entryHashes;
    }

    private void spread(byte[] definitions, int rows, long[] hashes, int firstGap, long[] cells) {
        int defined = gaps.length;
        for (int row = 0, next = 0; row < rows; row++) {
            int level = definitions[row] & 0xFF;
            // All ones where there is no value, because a branch here is mispredicted.
            int absent = (level - defined) >> 31;
            cells[row] = hashes[next + ((firstGap + level - next) & absent)];
            next += 1 + absent;
        }
    }

    private void chain(byte[] repetitions, byte[] definitions, int entries, long[] hashes, int firstGap, long[] cells) {
        int defined = gaps.length;
        long hash = 0;
        for (int i = 0, row = -1, next = 0; i < entries; i++) {
            int level = definitions[i] & 0xFF;
            int absent = (level - defined) >> 31;
            long entry = hashes[next + ((firstGap + level - next) & absent)];
            next += 1 + absent;
            int repetition = repetitions[i] & 0xFF;
            // All ones where the entry goes on with a row.
            int continues = -repetition >> 31;
            row += 1 + continues;
            // Entries are mixed already, so the step between them need only be one to one and not linear.
            hash = ((hash ^ (hash >>> 29)) * Hashes.GOLDEN & continues) + (entry ^ repetition);
            cells[row] = hash;
        }
    }
}
