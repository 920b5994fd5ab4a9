package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Values;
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

    /** The hash of each definition level that has no value, and a spare place for the one that has. */
    private final long[] gaps;

    private long[] entryHashes = {};
    private int entriesHashed;

    /** The columns of a pair share a number, which no other pair has. */
    CellHasher(Operand operand, int number, StripeReader stripe, Budget budget) {
        this.operand = operand;
        this.seed = Hashes.arbitrary(number);
        this.arena = budget.open();
        this.gaps = new long[operand.gaps().length + 1];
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
            long[] values = scratch.longs(vector.valueCount() + 1L);
            hashValues(vector, values);
            if (vector.shape().maxRepetition() == 0) {
                vector.definitions().read(0, rows, cells);
                fillGaps(cells, rows, values, 0);
            } else {
                chain(vector, values, cells, scratch);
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
            long[] table = entryHashes(coded.dictionary().entries());
            coded.codes().read(0, count, target);
            for (int i = 0; i < count; i++) {
                target[i] = table[(int) target[i]];
            }
        } else if (vector.values() instanceof Binaries binaries) {
            hashBinaries(binaries, 0, target);
        } else {
            hashNumbers(vector.integers(), target);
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
        mix(numbers, 0, count, seed);
    }

    private static void mix(long[] words, int from, int to, long seed) {
        for (int i = from; i < to; i++) {
            words[i] = Hashes.mix(words[i] + seed);
        }
    }

    private void hashBinaries(Binaries values, int from, long[] target) {
        ValueForm form = operand.form();
        byte[] data = values.data();
        for (int i = from; i < values.size(); i++) {
            target[i] = form.word(data, values.offset(i), values.length(i));
        }
        mix(target, from, values.size(), seed);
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

    /** Swaps definition levels for the hashes of their values or gaps, and returns the index of the next value. */
    private int fillGaps(long[] levels, int count, long[] values, int firstValue) {
        int defined = gaps.length - 1;
        int next = firstValue;
        for (int i = 0; i < count; i++) {
            int level = (int) levels[i];
            // All ones where there is no value, because a branch here is mispredicted.
            int absent = (level - defined) >> 31;
            levels[i] = (gaps[level] & absent) | (values[next] & ~absent);
            next += 1 + absent;
        }
        return next;
    }

    private void chain(Vector vector, long[] values, long[] cells, Arena scratch) {
        long[] entries = scratch.longs(Values.BATCH);
        long[] repetitions = scratch.longs(Values.BATCH);
        int row = -1;
        int nextValue = 0;
        long hash = 0;
        for (int from = 0; from < vector.entries(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, vector.entries() - from);
            vector.definitions().read(from, count, entries);
            vector.repetitions().read(from, count, repetitions);
            nextValue = fillGaps(entries, count, values, nextValue);
            for (int i = 0; i < count; i++) {
                // All ones where the entry goes on with a row, so that no branch is needed.
                long continues = -repetitions[i] >> 63;
                row += 1 + (int) continues;
                // Entries are mixed already, so the step between them need only be one to one and not linear.
                hash = ((hash ^ (hash >>> 29)) * Hashes.GOLDEN & continues) + (entries[i] ^ repetitions[i]);
                cells[row] = hash;
            }
        }
        for (int i = 0; i <= row; i++) {
            cells[i] = Hashes.mix(cells[i]);
        }
    }
}
