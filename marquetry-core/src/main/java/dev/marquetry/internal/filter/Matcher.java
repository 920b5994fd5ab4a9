package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.MergedDictionary;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.read.ValueTest;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** The kernels that test a window of one column. Each sets a byte for every row: 1 if it passes, else 0. */
final class Matcher implements AutoCloseable {
    /** Up to this many cuts, a pass for each beats a search. */
    private static final int FEW_CUTS = 12;

    private static final int DICTIONARY_BYTES = 2 << 20;

    private final SortOrder order;
    private final Arena arena;
    private final MergedDictionary dictionary;
    private final long[] batch;

    /** For each set, whether it holds each of the dictionary's entries so far. */
    private final IdentityHashMap<ValueSet, ByteSink> verdicts = new IdentityHashMap<>();

    Matcher(Column column, Budget budget) {
        this.order = column.order();
        this.arena = budget.open();
        this.dictionary = SharedDictionary.unsearched(column.typeLength(), DICTIONARY_BYTES, budget);
        this.batch = arena.longs(Window.MOST_ROWS);
    }

    /** The dictionary whose codes it can test. */
    SharedDictionary dictionary() {
        return dictionary;
    }

    void test(Condition.Test test, Vector vector, byte[] flags) {
        if (test instanceof Condition.Presence presence) {
            testPresence(presence, vector, flags);
            return;
        }
        if (vector.valueCount() > 0) {
            ValueSet set = ((Condition.Member) test).values();
            Values values = vector.values();
            if (values instanceof Integers numbers) {
                testNumbers(set, numbers, flags);
            } else if (values instanceof Coded coded) {
                testCodes(set, coded.codes(), flags);
            } else {
                testBytes(set, (Binaries) values, 0, flags);
            }
        }
        int[] starts = vector.valueStarts();
        for (int row = vector.rows() - 1; starts != null && row >= 0; row--) {
            flags[row] = (byte) (flags[starts[row]] & (starts[row + 1] - starts[row]));
        }
    }

    private void testPresence(Condition.Presence test, Vector vector, byte[] flags) {
        int rows = vector.rows();
        if (vector.entries() == rows) {
            vector.definitions().read(0, rows, batch);
        } else {
            for (int row = 0; row < rows; row++) {
                batch[row] = vector.definitions().get(vector.entryStart(row));
            }
        }
        Arrays.fill(flags, 0, rows, flag(!test.present()));
        flipFrom(test.level(), batch, rows, flags);
    }

    private void testNumbers(ValueSet set, Integers numbers, byte[] flags) {
        Runs runs = numbers.runs();
        if (runs != null) {
            for (int run = 0; run < runs.count(); run++) {
                int rank = set.rankOfWord(NumberWords.of(order, runs.value(run)));
                Arrays.fill(flags, runs.start(run), runs.end(run), flag(set.holdsAfter(rank)));
            }
            return;
        }
        numbers.read(0, numbers.size(), batch);
        testNumbers(set, batch, numbers.size(), flags);
    }

    /** A test of a set's members, for a reader to apply to its pages. */
    ValueTest valueTest(ValueSet set) {
        return new ValueTest() {
            @Override
            public void testNumbers(long[] numbers, int count, byte[] flags) {
                Matcher.this.testNumbers(set, numbers, count, flags);
            }

            @Override
            public boolean passes(byte[] data, int offset, int length) {
                return set.contains(data, offset, length);
            }
        };
    }

    private void testNumbers(ValueSet set, long[] words, int count, byte[] flags) {
        NumberWords.convert(order, words, 0, count);
        if (set.words().length > FEW_CUTS) {
            for (int i = 0; i < count; i++) {
                flags[i] = flag(set.holdsAfter(set.rankOfWord(words[i])));
            }
            return;
        }
        Arrays.fill(flags, 0, count, flag(set.holdsAfter(0)));
        for (long cut : set.words()) {
            flipFrom(cut, words, count, flags);
        }
    }

    /** Flips the flag of each word that is at least {@code cut}, without a branch to mispredict. */
    private static void flipFrom(long cut, long[] words, int count, byte[] flags) {
        for (int i = 0; i < count; i++) {
            long word = words[i];
            long difference = word - cut;
            long below = difference ^ ((word ^ cut) & (difference ^ word));
            flags[i] ^= (byte) (~below >>> 63);
        }
    }

    /** Tests each entry of the dictionary once. */
    private void testCodes(ValueSet set, Integers codes, byte[] flags) {
        ByteSink known = verdicts.computeIfAbsent(set, unused -> new ByteSink(arena));
        Binaries entries = dictionary.entries();
        int fresh = entries.size() - known.size();
        testBytes(set, entries, known.size(), known.reserve(fresh));
        known.advance(fresh);
        byte[] table = known.array();
        int count = codes.size();
        codes.read(0, count, batch);
        for (int i = 0; i < count; i++) {
            flags[i] = table[(int) batch[i]];
        }
    }

    private static void testBytes(ValueSet set, Binaries values, int from, byte[] flags) {
        byte[] data = values.data();
        for (int i = from; i < values.size(); i++) {
            flags[i] = flag(set.contains(data, values.offset(i), values.length(i)));
        }
    }

    private static byte flag(boolean truth) {
        return (byte) (truth ? 1 : 0);
    }

    @Override
    public void close() {
        dictionary.close();
        arena.close();
    }
}
