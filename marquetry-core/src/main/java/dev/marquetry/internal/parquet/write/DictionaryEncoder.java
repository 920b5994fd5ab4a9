package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.order.SortedDictionary;
import dev.marquetry.internal.parquet.encoding.ByteTable;
import dev.marquetry.internal.parquet.encoding.HybridEncoder;
import dev.marquetry.internal.parquet.encoding.LevelEncoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * Values as places in a sorted dictionary, so that a page's extremes are its lowest and highest place. Categories are
 * written in their own order instead, and each place is turned into a position among them at the last moment.
 */
final class DictionaryEncoder implements ValueEncoder {
    private final Column column;
    private final SortedDictionary dictionary;
    private final Arena arena;
    private final int bitWidth;
    private final long[] batch;

    /** What the dictionary page holds. */
    private final Values listed;

    /** Null where the page holds the sorted entries. */
    private final int @Nullable [] positionOfPlace;

    /** NaNs sort last, and take the places from here on. */
    private final int firstNan;

    private final byte[] byteBatch;

    /** The place and weight of each key, made once a page is long enough to need it. */
    private @Nullable ByteTable byteTable;

    private Extent places = Extent.NONE;

    /** What a page's values add up to: PLAIN bytes if they are binary, else NaNs. */
    private long weight;

    DictionaryEncoder(Column column, SortedDictionary dictionary, @Nullable Categories categories, Arena arena) {
        this.column = column;
        this.dictionary = dictionary;
        this.arena = arena;
        if (categories == null) {
            this.listed = dictionary.entries();
            this.positionOfPlace = null;
        } else {
            DistinctValues table = categories.numbered(arena);
            Binaries used = (Binaries) dictionary.entries();
            this.positionOfPlace = arena.ints(used.size());
            for (int place = 0; place < used.size(); place++) {
                positionOfPlace[place] = table.codeOf(used.data(), used.offset(place), used.length(place));
            }
            this.listed = table.entries();
        }
        this.bitWidth = Bytes.bitWidth(Math.max(1, listed.size() - 1));
        this.batch = arena.longs(Values.BATCH);
        this.byteBatch = arena.bytes(Values.BATCH);
        int numbers = entryCount();
        while (numbers > 0 && column.order().isFloatingPoint() && bound(numbers - 1) == NumberWords.NAN) {
            numbers--;
        }
        this.firstNan = numbers;
    }

    Values entries() {
        return dictionary.entries();
    }

    int entryCount() {
        return dictionary.entries().size();
    }

    /** Writes the body of the dictionary page, and returns the number of its entries. */
    int encodeEntries(ByteSink page) {
        EncodingChoice.writePlain(column, listed, 0, listed.size(), page, arena);
        return listed.size();
    }

    /** Writes up to {@code most} entries, and returns how many times more the dictionary has. */
    double encodeSomeEntries(int most, ByteSink page) {
        int count = Math.min(most, entryCount());
        int from = (entryCount() - count) / 2;
        EncodingChoice.writePlain(column, entries(), from, from + count, page, arena);
        return (double) entryCount() / count;
    }

    /** The PLAIN size of the binary values in the range that was encoded last. */
    long plainBytes() {
        return entries() instanceof Binaries ? weight : 0;
    }

    @Override
    public Encoding encoding() {
        return Encoding.RLE_DICTIONARY;
    }

    @Override
    public Integers source() {
        return dictionary.keys();
    }

    @Override
    public Bounds bounds() {
        return entries() instanceof Binaries sorted ? new BinaryBounds(column, sorted) : new NumberBounds(column);
    }

    @Override
    public long size(Values keys, int from, int to) {
        return ((Integers) keys).runs() != null ? 0L : (long) (to - from) * bitWidth / Byte.SIZE;
    }

    @Override
    public Extremes encode(Values values, int from, int to, ByteSink page) {
        Integers keys = (Integers) values;
        places = new Extent(entryCount() - 1L, 0);
        weight = 0;
        page.writeByte(bitWidth);
        Runs runs = keys.runs();
        boolean bytewise = positionOfPlace == null
                && to - from >= ByteTable.LEAST_USES
                && dictionary.keyRange() <= ByteTable.SIZE
                && !(entries() instanceof Binaries text && text.longest() > Integer.MAX_VALUE / Values.BATCH);
        for (int position = from, count; position < to; position += count) {
            if (runs != null) {
                int run = runs.find(position);
                count = Math.min(to, runs.end(run)) - position;
                batch[0] = dictionary.placeOf(runs.value(run));
                observe(1, count);
                toPositions(1);
                HybridEncoder.repeat(batch[0], count, bitWidth, page);
                continue;
            }
            count = Math.min(Values.BATCH, to - position);
            if (bytewise && count == Values.BATCH && spansAllPlaces()) {
                bytewise = tryBytes(keys, position, page);
                if (bytewise) {
                    continue;
                }
            }
            dictionary.readPlaces(keys, position, count, batch);
            observe(count, 1);
            toPositions(count);
            HybridEncoder.encode(batch, count, bitWidth, page);
        }
        int nanCount = entries() instanceof Binaries ? 0 : (int) weight;
        return new Extremes(bound((int) places.min()), bound((int) places.max()), nanCount);
    }

    /** Once both ends of the dictionary have been seen, no value can widen the page's range. */
    private boolean spansAllPlaces() {
        return places.min() == 0 && places.max() == entryCount() - 1;
    }

    /** Writes a batch of keys that take a byte each, unless it has runs, which only words find exactly. */
    private boolean tryBytes(Integers keys, int from, ByteSink page) {
        if (byteTable == null) {
            byteTable = new ByteTable();
            for (int i = 0; i < dictionary.keyRange(); i++) {
                long key = source().min() + i;
                batch[0] = dictionary.placeOf(key);
                byteTable.put(key, batch[0], (int) weigh(1));
            }
        }
        long added = byteTable.replace(keys.levels(arena), from, Values.BATCH, byteBatch, 0);
        boolean packed = LevelEncoder.tryPacking(byteBatch, Values.BATCH, bitWidth, page);
        weight += packed ? added : 0;
        return packed;
    }

    /** Takes in the first {@code count} places of the batch, each of which occurs {@code times} times. */
    private void observe(int count, int times) {
        if (!spansAllPlaces()) {
            places = places.including(batch, 0, count);
        }
        weight += weigh(count) * times;
    }

    /** The weight of the first places of the batch, which lie within {@link #places}. */
    private long weigh(int count) {
        long sum = 0;
        if (entries() instanceof Binaries binaries) {
            for (int i = 0; i < count; i++) {
                sum += (long) binaries.start((int) batch[i] + 1) - binaries.start((int) batch[i]);
            }
        } else if (places.max() >= firstNan) {
            for (int i = 0; i < count; i++) {
                sum += batch[i] >= firstNan ? 1 : 0;
            }
        }
        return sum;
    }

    private void toPositions(int count) {
        for (int i = 0; positionOfPlace != null && i < count; i++) {
            batch[i] = positionOfPlace[(int) batch[i]];
        }
    }

    private long bound(int place) {
        return dictionary.entries() instanceof Integers numbers
                ? NumberWords.of(column.order(), numbers.get(place))
                : place;
    }
}
