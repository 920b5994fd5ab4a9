package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Packing;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Objects;

/** Appends the levels and values of one leaf to a vector, a batch of entries at a time. */
final class LeafShredder {
    private final Shape shape;
    private final ValueRules rules;
    private final boolean halfPrecision;

    LeafShredder(Column column) {
        this.shape = Shape.of(column);
        this.rules = new ValueRules(column);
        this.halfPrecision = column.order() == SortOrder.FLOAT16;
    }

    void append(ColumnData.Content content, Entries entries, LeafTarget target, Arena scratch) {
        Vector vector = target.vector();
        long[] words = scratch.longs(Values.BATCH);
        int[] chosen = scratch.ints(Values.BATCH);
        byte[] repetitions = entries.repetitions();
        if (repetitions != null) {
            vector.repetitions().admit(0, shape.maxRepetition());
            vector.repetitions().appendAdmitted(new Packing(Byte.BYTES, 0), repetitions, 0, entries.count());
        }
        for (int from = 0; from < entries.count(); from += Values.BATCH) {
            int length = Math.min(Values.BATCH, entries.count() - from);
            int count = choose(entries, from, length, chosen, words);
            if (count < length) {
                vector.definitions().admit(0, shape.maxDefinition());
                vector.definitions().appendAdmitted(words, length);
            } else if (shape.maxDefinition() > 0) {
                vector.definitions().appendRun(shape.maxDefinition(), length);
            }
            if (count > 0) {
                rules.checkAnyValue();
                appendValues(content, chosen, count, words, target, scratch);
            }
        }
    }

    /** Lists the slots that hold values, and returns how many do. If not all, gives each entry's definition level. */
    private int choose(Entries entries, int from, int length, int[] chosen, long[] definitions) {
        int[] slots = entries.slots();
        if (slots == null) {
            for (int i = 0, first = entries.first() + from; i < length; i++) {
                chosen[i] = first + i;
            }
            return length;
        }
        int count = 0;
        int defined = shape.maxDefinition();
        for (int i = 0; i < length; i++) {
            int slot = slots[from + i];
            int ended = slot >> 31;
            definitions[i] = (~slot & ended) | (defined & ~ended);
            chosen[count] = slot;
            count += 1 + ended;
        }
        return count;
    }

    private void appendValues(
            ColumnData.Content content, int[] chosen, int count, long[] words, LeafTarget target, Arena scratch) {
        if (!shape.binary()) {
            gather(content, chosen, count, words);
            rules.checkNumbers(words, count);
            for (int i = 0; halfPrecision && i < count; i++) {
                words[i] = (short) words[i];
            }
            target.vector().integers().append(words, count);
            return;
        }
        ColumnData.Strings strings =
                content instanceof ColumnData.Codes coded ? lookUp(coded, chosen, count) : (ColumnData.Strings) content;
        Vocabulary vocabulary = target.vocabulary();
        if (vocabulary != null && vocabulary.encode(strings, chosen, count, rules, words, scratch)) {
            Objects.requireNonNull(target.vector().codes(vocabulary.dictionary()))
                    .append(words, count);
        } else {
            appendStrings(strings, chosen, count, target.vector().binaries());
        }
    }

    private static void gather(ColumnData.Content content, int[] chosen, int count, long[] words) {
        if (content instanceof ColumnData.Longs longs) {
            long[] values = longs.values();
            for (int i = 0; i < count; i++) {
                words[i] = values[chosen[i]];
            }
        } else if (content instanceof ColumnData.Ints ints) {
            int[] values = ints.values();
            for (int i = 0; i < count; i++) {
                words[i] = values[chosen[i]];
            }
        } else if (content instanceof ColumnData.Doubles doubles) {
            double[] values = doubles.values();
            for (int i = 0; i < count; i++) {
                words[i] = Double.doubleToRawLongBits(values[chosen[i]]);
            }
        } else if (content instanceof ColumnData.Floats floats) {
            float[] values = floats.values();
            for (int i = 0; i < count; i++) {
                words[i] = Float.floatToRawIntBits(values[chosen[i]]);
            }
        } else {
            boolean[] values = ((ColumnData.Booleans) content).values();
            for (int i = 0; i < count; i++) {
                words[i] = values[chosen[i]] ? 1 : 0;
            }
        }
    }

    /** Replaces slots by their codes, and returns the values that those are slots of. */
    private static ColumnData.Strings lookUp(ColumnData.Codes coded, int[] chosen, int count) {
        int[] codes = coded.codes();
        for (int i = 0; i < count; i++) {
            int code = codes[chosen[i]];
            if (code < 0 || code >= coded.entries()) {
                throw Failure.usage("value " + chosen[i] + " has the code " + code + ", but its dictionary has "
                        + coded.entries() + " entries; give codes below that");
            }
            chosen[i] = code;
        }
        return coded.dictionary();
    }

    private void appendStrings(ColumnData.Strings strings, int[] chosen, int count, Binaries target) {
        StringRange range = StringRange.of(strings, chosen, count);
        rules.checkStrings(strings, chosen, count, range);
        int prefix = shape.width() == 0 ? Integer.BYTES : 0;
        byte[] plain = target.reserve(range.bytes() + (long) count * prefix);
        // Copying the same length every time spares a mispredicted branch; the next value covers the excess.
        boolean even = range.longest() <= Arena.PADDING && range.longest() <= strings.bytes().length - range.end();
        copy(strings, chosen, count, prefix, even ? range.longest() : 0, plain, target.start(target.size()));
        target.appendReserved(count);
    }

    private static void copy(
            ColumnData.Strings strings, int[] chosen, int count, int prefix, int least, byte[] plain, int first) {
        byte[] source = strings.bytes();
        int[] offsets = strings.offsets();
        for (int i = 0, at = first; i < count; i++) {
            int start = offsets[chosen[i]];
            int length = offsets[chosen[i] + 1] - start;
            // A value of fixed length overwrites its prefix.
            Bytes.putInt(plain, at, length);
            System.arraycopy(source, start, plain, at + prefix, Math.max(least, length));
            at += prefix + length;
        }
    }
}
