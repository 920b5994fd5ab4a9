package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.order.DistinctEstimate;
import dev.marquetry.internal.order.SortedDictionary;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks one encoding for a whole chunk. A small dictionary wins outright. Where the answer is not plain, a sample of
 * the values is encoded and compressed each way, and the smallest is taken.
 */
final class EncodingChoice {
    /** Readers load a dictionary whole before they can read any page. */
    private static final long MAX_DICTIONARY_BYTES = 8 << 20;

    /** A dictionary whose entries are used this often on average needs no trial against PLAIN. */
    private static final int CLEAR_REUSE = 32;

    /** A small partition leaves out unused categories if they have no order and the list is longer than this. */
    private static final int SHORT_LIST_BYTES = 4096;

    private static final int SAMPLE_VALUES = 8192;
    private static final int SAMPLE_BYTES = 256 << 10;

    private EncodingChoice() {}

    /** The encoder for all rows of a vector, which are to be written in some order. */
    static ValueEncoder of(Vector vector, Selection order, ChunkOptions options, Codecs codecs, Arena arena) {
        Column column = options.column();
        Categories categories = options.categories();
        if (categories != null) {
            SortedDictionary all = SortedDictionary.of(vector.values(), column.order(), arena);
            boolean listsAll = categories.isKnown()
                    && (categories.ordered()
                            || !options.partitioned()
                            || categories.plain().length <= SHORT_LIST_BYTES
                            || categories.count() <= vector.rows());
            return new DictionaryEncoder(column, all, listsAll ? categories : null, arena);
        }
        DictionaryEncoder dictionary = dictionary(column, vector.values(), arena);
        if (dictionary != null
                && (vector.hasListedBytes()
                        || (dictionary.entryCount() <= vector.valueCount() / CLEAR_REUSE
                                && options.deltaEncodings().isEmpty()))) {
            return dictionary;
        }
        Values values = vector.decoded();
        List<ValueEncoder> candidates = new ArrayList<>();
        if (dictionary != null) {
            candidates.add(dictionary);
        }
        ValueEncoder plain = direct(column, values, Encoding.PLAIN, arena);
        candidates.add(plain);
        for (Encoding delta : options.deltaEncodings()) {
            candidates.add(direct(column, values, delta, arena));
        }
        return candidates.size() == 1 || values.size() == 0
                ? plain
                : smallest(candidates, plain, vector, order, options, codecs, arena);
    }

    /** Appends a range of {@link Integers} or {@link Binaries} in their PLAIN form. */
    static void writePlain(Column column, Values values, int from, int to, ByteSink page, Arena arena) {
        if (values instanceof Binaries binaries) {
            page.write(binaries.data(), binaries.start(from), binaries.start(to) - binaries.start(from));
        } else {
            direct(column, values, Encoding.PLAIN, arena).encode(values, from, to, page);
        }
    }

    private static ValueEncoder direct(Column column, Values values, Encoding encoding, Arena arena) {
        return values instanceof Binaries binaries
                ? new BinaryEncoder(column, binaries, encoding, arena)
                : new NumberEncoder(column, (Integers) values, encoding, arena);
    }

    private static @Nullable DictionaryEncoder dictionary(Column column, Values values, Arena arena) {
        int maxEntries = values.size() / (Shape.of(column).binary() ? 2 : 3);
        if (maxEntries == 0 || column.type() == PhysicalType.BOOLEAN) {
            return null;
        }
        // The estimate runs low where some values are far more common than others.
        if (!SortedDictionary.isCheap(values) && DistinctEstimate.of(values, arena) > maxEntries / 2 + 16) {
            return null;
        }
        int affordable = (int) Math.min(maxEntries, MAX_DICTIONARY_BYTES / Math.max(1, column.typeLength()));
        SortedDictionary sorted = SortedDictionary.of(values, column.order(), affordable, MAX_DICTIONARY_BYTES, arena);
        return sorted == null ? null : new DictionaryEncoder(column, sorted, null, arena);
    }

    private static ValueEncoder smallest(
            List<ValueEncoder> candidates,
            ValueEncoder plain,
            Vector vector,
            Selection order,
            ChunkOptions options,
            Codecs codecs,
            Arena arena) {
        int count = vector.valueCount();
        double fitting = (double) SAMPLE_BYTES * count / Math.max(1, plain.size(plain.source(), 0, count));
        int wanted =
                (int) Math.ceil(Math.min(fitting, Math.min(count, Math.max(512, Math.min(SAMPLE_VALUES, count / 8)))));
        int rows = (int) Math.min(order.size(), (long) wanted * order.size() / count + 1);
        ValueEncoder best = plain;
        double bestSize = Double.MAX_VALUE;
        try (Arena scratch = arena.open()) {
            ByteSink page = new ByteSink(scratch);
            ByteSink compressed = new ByteSink(scratch);
            Selection middle = order.slice((order.size() - rows) / 2, rows, scratch);
            for (ValueEncoder candidate : candidates) {
                Values selected =
                        vector.select(middle, candidate.source(), scratch).values();
                // The middle rows may all be null.
                Values sample = selected.size() > 0 ? selected : candidate.source();
                int length = Math.min(wanted, sample.size());
                candidate.encode(sample, 0, length, page);
                double size = drain(page, compressed, options, codecs) * (double) count / length;
                if (candidate instanceof DictionaryEncoder dictionary) {
                    size += dictionary.encodeSomeEntries(length, page) * drain(page, compressed, options, codecs);
                    // Readers filter a dictionary chunk faster, which is worth a little size.
                    size *= 0.95;
                }
                if (size < bestSize) {
                    best = candidate;
                    bestSize = size;
                }
            }
        }
        return best;
    }

    /** Empties a page, and returns its compressed size. */
    private static int drain(ByteSink page, ByteSink compressed, ChunkOptions options, Codecs codecs) {
        compressed.truncate(0);
        codecs.compress(options.compression(), page.array(), 0, page.size(), compressed);
        page.truncate(0);
        return compressed.size();
    }
}
