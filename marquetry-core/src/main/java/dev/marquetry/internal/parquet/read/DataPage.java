package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.BitPackedLevels;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.schema.Column;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** An open data page of either version, and the place that reading has reached in it. */
final class DataPage {
    private final @Nullable LevelDecoder repetitions;
    private final @Nullable LevelDecoder definitions;
    private final ValueDecoder values;
    private final long[] batch;
    private int entriesLeft;

    /** Reads the levels from {@code body}; {@code values} then makes the decoder, and may ask how many there are. */
    DataPage(
            Column column,
            PageHeader header,
            ByteSource body,
            Function<IntSupplier, ValueDecoder> values,
            long[] batch,
            Arena arena) {
        this.batch = batch;
        this.entriesLeft = header.valueCount();
        this.repetitions = levels(
                header, body, column.maxRepetition(), header.repetitionEncoding(), header.repetitionBytes(), arena);
        this.definitions = levels(
                header, body, column.maxDefinition(), header.definitionEncoding(), header.definitionBytes(), arena);
        this.values = values.apply(this::countValues);
    }

    int entriesLeft() {
        return entriesLeft;
    }

    /**
     * Appends the rest of a row that an earlier page began, then up to {@code rows} more, and returns how many rows it
     * began. If the page is used up, the last of them may go on in the next.
     */
    int read(int rows, Vector target) {
        if (repetitions == null) {
            int count = Math.min(rows, entriesLeft);
            readEntries(count, target);
            return count;
        }
        int begun = 0;
        while (entriesLeft > 0) {
            int ahead = repetitions.lookAhead(entriesLeft);
            int taken = ahead;
            int starts = ahead - repetitions.countAhead(1);
            if (starts > rows - begun) {
                starts = rows - begun;
                taken = repetitions.findZero(starts);
            }
            begun += starts;
            repetitions.takeAhead(taken, target.repetitions());
            readEntries(taken, target);
            if (taken < ahead) {
                break;
            }
        }
        return begun;
    }

    /** Whether rows can be skipped and picked: each is one entry, and the page is held whole. */
    boolean isSelective() {
        return repetitions == null && values instanceof SelectiveDecoder;
    }

    /** Passes over some of a selective page's rows. */
    void skip(int rows) {
        ((SelectiveDecoder) values).skip(definitions == null ? rows : definitions.skip(rows));
        entriesLeft -= rows;
    }

    /** As {@link ChunkReader#pick}, for a selective page. */
    void pick(int[] distances, int count, Vector target) {
        int span = distances[count - 1] + 1;
        if (definitions != null && !definitions.skipIfHighest(span)) {
            pickAmongNulls(definitions, distances, span, count, target);
        } else {
            if (definitions != null) {
                target.definitions().appendRun(target.shape().maxDefinition(), count);
            }
            ((SelectiveDecoder) values).pick(distances, count, target);
        }
        entriesLeft -= span;
    }

    /** Turns the distances among entries into those among values, in place. */
    private void pickAmongNulls(LevelDecoder levels, int[] distances, int span, int count, Vector target) {
        int next = 0;
        int kept = 0;
        int present = 0;
        int max = target.shape().maxDefinition();
        target.definitions().admit(0, max);
        for (int done = 0, length; done < span; done += length) {
            length = levels.lookAhead(span - done);
            int before = present;
            present += levels.countAhead(max);
            int chosen = 0;
            for (int at = 0; next < count && distances[next] < done + length; at++) {
                for (int wanted = distances[next++] - done; at < wanted; at++) {
                    before += valuesAt(levels.levelAhead(at), max);
                }
                int level = levels.levelAhead(at);
                batch[chosen++] = level;
                distances[kept] = before;
                kept += valuesAt(level, max);
                before += valuesAt(level, max);
            }
            target.definitions().appendAdmitted(batch, chosen);
            levels.dropAhead(length);
        }
        SelectiveDecoder decoder = (SelectiveDecoder) values;
        if (kept > 0) {
            decoder.pick(distances, kept, target);
            present -= distances[kept - 1] + 1;
        }
        decoder.skip(present);
    }

    /** 1 for the highest level, else 0, without a branch. */
    private static int valuesAt(int level, int max) {
        return (max - 1 - level) >>> 31;
    }

    /** As {@link ChunkReader#sift}. */
    int sift(Sieve sieve, Bitmap candidates, int from, int rows) {
        if (repetitions != null || !(values instanceof SelectiveDecoder decoder) || !decoder.canSift()) {
            return 0;
        }
        int count = Math.min(rows, entriesLeft);
        if (definitions == null || definitions.skipIfHighest(count)) {
            decoder.sift(sieve, candidates, from, count);
        } else {
            definitions.sift(sieve, decoder, candidates, from, count);
        }
        entriesLeft -= count;
        return count;
    }

    private void readEntries(int count, Vector target) {
        int present = definitions == null ? count : definitions.read(count, target.definitions());
        if (present > 0) {
            values.read(present, target);
        }
        entriesLeft -= count;
    }

    private int countValues() {
        return definitions == null ? entriesLeft : definitions.rewound().skip(entriesLeft);
    }

    private static @Nullable LevelDecoder levels(
            PageHeader header, ByteSource body, int max, Encoding encoding, int declaredBytes, Arena arena) {
        if (header.type() == PageType.DATA_V2) {
            ByteSource stream = body.slice(declaredBytes);
            return max == 0 ? null : new LevelDecoder(stream, max, arena);
        }
        if (max == 0) {
            return null;
        }
        if (encoding == Encoding.BIT_PACKED) {
            return new LevelDecoder(
                    BitPackedLevels.toHybrid(body, header.valueCount(), Bytes.bitWidth(max), arena), max, arena);
        }
        if (encoding != Encoding.RLE) {
            throw Failure.corrupt("a page's levels are encoded as " + encoding);
        }
        return new LevelDecoder(body.slice(body.readLittleEndian(Integer.BYTES)), max, arena);
    }
}
