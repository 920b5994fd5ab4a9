package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.encoding.PlainTranscoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.schema.Column;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a chunk in order, any number at a time. It holds the dictionary and one page. Callers add the
 * file, row group and column to its failures.
 */
public final class ChunkReader implements AutoCloseable {
    /** Rows that are decoded only to be passed over are taken in steps of about this size. */
    private static final int SKIP_BYTES = 256 << 10;

    private static final long NO_PROMISE = Long.MIN_VALUE;

    private final Chunk chunk;
    private final boolean repeats;
    private final @Nullable SharedDictionary shared;
    private final Arena arena;
    private final Arena pageArena;
    private final PageReader pages;
    private final PlainTranscoder transcoder;
    private long[] batch = {};
    private @Nullable DictionaryDecoder dictionary;
    private @Nullable LargeDictionary largeDictionary;
    private @Nullable DataPage page;
    private @Nullable LargePage large;
    private long rowsRead;

    /** The entries in the pages not yet reached. */
    private long entriesLeft;

    /** The rows of the page that a leap has reached, by the index. Were it wrong, the column would be out of step. */
    private long promisedRows = NO_PROMISE;

    /** A reader that gives binary dictionary values as codes of {@code shared}, where it can. */
    public ChunkReader(Chunk chunk, Codecs codecs, @Nullable SharedDictionary shared, Arena parent) {
        this.chunk = chunk;
        this.repeats = chunk.column().maxRepetition() > 0;
        this.shared = shared;
        this.arena = parent.open();
        this.pageArena = parent.open();
        this.pages = new PageReader(chunk, codecs, arena);
        this.transcoder = new PlainTranscoder(chunk.writer().carriesDeltaPrefixAcrossPages());
        this.entriesLeft = chunk.metadata().valueCount();
    }

    /** Looks for each page among some before reading it, and leaves there those that it decompresses. */
    public void share(KeptPages kept) {
        pages.share(kept);
    }

    /** Appends the next {@code rows} rows, which the row group must have. */
    public void read(int rows, Vector target) {
        int firstEntry = target.repetitions().size();
        int left = rows;
        // A repeated column's last row is whole only once the next has begun, or the chunk has ended.
        while (left > 0 || (repeats && isPageUsedUp() && hasMorePages())) {
            if (page == null || page.entriesLeft() == 0) {
                page = open(nextDataHeader());
            }
            left -= page.read(left, target);
        }
        if (repeats
                && target.repetitions().size() > firstEntry
                && target.repetitions().get(firstEntry) != 0) {
            throw Failure.corrupt("the first value continues a row that never began");
        }
        target.addRows(rows);
        advance(rows);
    }

    /** How many of the next rows, of which there must be one, {@link #pick} can choose among. May be 0. */
    public int rowsToPick() {
        return !repeats && currentPage().isSelective() ? currentPage().entriesLeft() : 0;
    }

    /**
     * Appends the rows at some rising distances from the next one, decodes no others, and stops after the last. They
     * are at least one and at most a batch, and lie within {@link #rowsToPick}. The distances may be overwritten.
     */
    public void pick(int[] distances, int count, Vector target) {
        int span = distances[count - 1] + 1;
        currentPage().pick(distances, count, target);
        target.addRows(count);
        advance(span);
    }

    /**
     * Passes over up to {@code rows} rows, whose bits start at {@code from}, clears those that fail a test, and returns
     * how many it passed over. That is 0 where they must be decoded instead. A reader is given only one sieve.
     */
    public int sift(Sieve sieve, Bitmap candidates, int from, int rows) {
        int count = currentPage().sift(sieve, candidates, from, rows);
        advance(count);
        return count;
    }

    private DataPage currentPage() {
        while (page == null || page.entriesLeft() == 0) {
            page = open(nextDataHeader());
        }
        return page;
    }

    private void advance(int rows) {
        rowsRead += rows;
        if (rowsRead == chunk.rows() && (!isPageUsedUp() || hasMorePages())) {
            throw Failure.corrupt("the chunk holds more than the " + chunk.rows() + " rows of its row group");
        }
    }

    /** Passes over rows. Pages that it need not decode to count them are not read. */
    public void skip(long rows) {
        long goal = rowsRead + rows;
        if (goal == chunk.rows()) {
            rowsRead = goal;
            return;
        }
        boolean independentPages = !chunk.writer().carriesDeltaPrefixAcrossPages();
        if (repeats && rowsRead == 0 && rows > 0 && independentPages) {
            jumpTowards(goal);
        }
        try (Arena scratch = arena.open()) {
            Vector unwanted = new Vector(Shape.of(chunk.column()), 0, scratch);
            int step = 1;
            while (rowsRead < goal) {
                if (!repeats && isPageUsedUp()) {
                    PageHeader header = nextDataHeader();
                    if (independentPages && header.valueCount() <= goal - rowsRead) {
                        rowsRead += header.valueCount();
                        leapTowards(goal);
                        continue;
                    }
                    page = open(header);
                }
                if (page != null && page.isSelective()) {
                    int passed = (int) Math.min(page.entriesLeft(), goal - rowsRead);
                    page.skip(passed);
                    rowsRead += passed;
                    continue;
                }
                int most = repeats || page == null ? step : Math.min(step, page.entriesLeft());
                unwanted.clear();
                read((int) Math.min(most, goal - rowsRead), unwanted);
                step = nextStep(step, unwanted);
            }
        }
    }

    @Override
    public void close() {
        closePage();
        if (largeDictionary != null) {
            largeDictionary.close();
        }
        arena.close();
    }

    private static int nextStep(int step, Vector skipped) {
        long bytes = (long) skipped.entries() * Long.BYTES
                + (skipped.valueCount() > 0 && skipped.values() instanceof Binaries values
                        ? values.start(values.size())
                        : 0);
        return (int)
                Math.max(1, Math.min(Math.min(2 * step, Values.BATCH), (long) skipped.rows() * SKIP_BYTES / bytes));
    }

    /** The header of a repeated column's page does not count rows, but the offset index does. */
    private void jumpTowards(long row) {
        OffsetIndex index = offsetIndex();
        for (int next = 1; index != null && next < index.pageCount() && index.firstRow(next) <= row; next++) {
            nextDataHeader();
            if (pages.position() != index.offset(next)) {
                throw Failure.corrupt("the offset index does not match the pages");
            }
            rowsRead = index.firstRow(next);
        }
    }

    /** From between two pages of a flat column, goes to a row's page where each header on the way costs a request. */
    private void leapTowards(long row) {
        OffsetIndex index = chunk.file().isRemote() ? offsetIndex() : null;
        for (int at = 0; index != null && at < index.pageCount(); at++) {
            // An index that is wrong about this page is not believed about the others.
            if (index.offset(at) == pages.position() && index.firstRow(at) == rowsRead) {
                while (at + 1 < index.pageCount() && index.firstRow(at + 1) <= row) {
                    at++;
                }
                pages.seek(index.offset(at));
                entriesLeft -= index.firstRow(at) - rowsRead;
                rowsRead = index.firstRow(at);
                promisedRows = (at + 1 < index.pageCount() ? index.firstRow(at + 1) : chunk.rows()) - rowsRead;
                return;
            }
        }
    }

    private @Nullable OffsetIndex offsetIndex() {
        FileRange range = chunk.metadata().offsetIndex();
        if (range == null) {
            return null;
        }
        try (Arena scratch = arena.open()) {
            return OffsetIndex.read(chunk.load(range.offset(), range.length(), scratch));
        }
    }

    private boolean isPageUsedUp() {
        return page == null || page.entriesLeft() == 0;
    }

    private boolean hasMorePages() {
        return entriesLeft > 0;
    }

    private PageHeader nextDataHeader() {
        if (!hasMorePages()) {
            throw Failure.corrupt("the chunk holds fewer than the " + chunk.rows() + " rows of its row group");
        }
        if (batch.length == 0) {
            batch = arena.longs(Values.BATCH);
        }
        while (true) {
            PageHeader header = pages.next();
            if (header.type() == PageType.DICTIONARY) {
                readDictionary(header);
            } else if (header.type() != PageType.OTHER) {
                if (promisedRows != NO_PROMISE && promisedRows != header.valueCount()) {
                    throw Failure.corrupt("the offset index does not match the pages");
                }
                promisedRows = NO_PROMISE;
                entriesLeft -= header.valueCount();
                if (entriesLeft < 0) {
                    throw Failure.corrupt("the pages hold more values than the chunk declares");
                }
                return header;
            }
        }
    }

    private void readDictionary(PageHeader header) {
        if (dictionary != null) {
            throw Failure.corrupt("the chunk has two dictionary pages");
        }
        if (header.encoding() != Encoding.PLAIN && header.encoding() != Encoding.PLAIN_DICTIONARY) {
            throw Failure.corrupt("the dictionary page is encoded as " + header.encoding());
        }
        Column column = chunk.column();
        if (LargeDictionary.is(column, chunk.metadata().codec(), header, arena)) {
            Function<Arena, InputStream> streams = pages.streams(header);
            largeDictionary = new LargeDictionary(
                    column, target -> new LargePage(column, header, streams.apply(target), batch, target), arena);
            dictionary = new DictionaryDecoder(largeDictionary, header.valueCount(), batch, arena);
        } else {
            dictionary = new DictionaryDecoder(chunk, pages.body(header), header.valueCount(), shared, batch, arena);
        }
    }

    private DataPage open(PageHeader header) {
        closePage();
        Column column = chunk.column();
        if (LargePage.is(column, chunk.metadata().codec(), header, arena)) {
            LargePage values =
                    new LargePage(column, header, pages.streams(header).apply(pageArena), batch, pageArena);
            large = values;
            return new DataPage(column, header, values.readLevels(header), count -> values, batch, pageArena);
        }
        ByteSource body = pages.body(header);
        return new DataPage(column, header, body, count -> decoder(header.encoding(), body, count), batch, pageArena);
    }

    private ValueDecoder decoder(Encoding encoding, ByteSource values, IntSupplier counter) {
        if (encoding.indexesDictionary()) {
            if (dictionary == null) {
                throw Failure.corrupt("a page uses a dictionary that its chunk does not have");
            }
            return dictionary.page(values);
        }
        ByteSource plain = encoding == Encoding.PLAIN
                ? values
                : transcoder.toPlain(encoding, chunk.column(), values, counter.getAsInt(), pageArena);
        return new PlainDecoder(chunk.column(), plain, batch);
    }

    private void closePage() {
        if (large != null) {
            large.close();
            large = null;
        }
        pageArena.close();
    }
}
