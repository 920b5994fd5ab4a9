package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.storage.RangeStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a chunk. It holds one page, as stored and decompressed, however large the chunk is. */
final class PageReader {
    /** Small pages are fetched together, up to this many bytes. */
    private static final int READ_AHEAD = 64 * 1024;

    /** Enough for nearly any header. */
    private static final int HEADER_BYTES = 1024;

    /** How far a writer that forgot the dictionary page's header may pass the end that it declared. */
    private static final int FORGOTTEN_HEADER_BYTES = 100;

    private final Chunk chunk;
    private final Codecs codecs;
    private final Arena arena;
    private final long end;
    private long nextHeader;
    private long body;
    private byte[] window = {};
    private long windowStart;
    private long windowEnd;
    private byte[] decompressed = {};
    private @Nullable KeptPages kept;

    PageReader(Chunk chunk, Codecs codecs, Arena arena) {
        this.chunk = chunk;
        this.codecs = codecs;
        this.arena = arena;
        this.nextHeader = chunk.metadata().start();
        long slack = chunk.writer().omitsDictionaryHeaderFromChunkSize() ? FORGOTTEN_HEADER_BYTES : 0;
        this.end = Math.min(chunk.file().length(), nextHeader + chunk.metadata().compressedSize() + slack);
    }

    void share(KeptPages pages) {
        kept = pages;
    }

    /** Where the next page starts in the file. */
    long position() {
        return nextHeader;
    }

    /** Goes on at the header of a later page. */
    void seek(long position) {
        if (position < nextHeader || position >= end) {
            throw Failure.corrupt("the offset index does not match the pages");
        }
        nextHeader = position;
    }

    /** Reads the next header. Its body is read only if {@link #body} is called. */
    PageHeader next() {
        for (long wanted = HEADER_BYTES; ; wanted *= 8) {
            int length = (int) Math.min(Math.min(wanted, Arena.MAX_LENGTH), end - nextHeader);
            int offset = fetch(nextHeader, length, end - nextHeader <= READ_AHEAD ? READ_AHEAD : 0);
            PageHeader header = PageHeader.read(window, offset, length);
            if (header != null) {
                body = nextHeader + header.headerSize();
                nextHeader = body + header.compressedSize();
                if (nextHeader > end) {
                    throw Failure.corrupt("a page of " + header.compressedSize() + " bytes passes its chunk's end");
                }
                return header;
            }
            if (length < wanted) {
                throw Failure.corrupt("the chunk ends before all of its values have been read");
            }
        }
    }

    /** The checked and decompressed body of the latest header, valid until the next call of any method. */
    ByteSource body(PageHeader header) {
        ByteSource known = kept == null ? null : kept.find(body);
        if (known != null) {
            return known;
        }
        int stored = header.compressedSize();
        int offset = fetch(body, stored, Math.max(READ_AHEAD, (long) stored + HEADER_BYTES));
        if (header.hasChecksum()) {
            CRC32 checksum = new CRC32();
            checksum.update(window, offset, stored);
            check(header, checksum);
        }
        Codec codec = codecOf(header);
        if (codec == Codec.UNCOMPRESSED) {
            return new ByteSource(window, offset, stored);
        }
        int size = header.uncompressedSize();
        int plain = plainBytes(header, codec);
        byte[] target = kept == null ? null : kept.add(body, size);
        if (target == null) {
            decompressed = atLeast(decompressed, size);
            target = decompressed;
        }
        System.arraycopy(window, offset, target, 0, plain);
        codecs.decompress(codec, window, offset + plain, stored - plain, target, plain, size - plain);
        if (stored > 64 * READ_AHEAD) {
            arena.release(window);
            window = new byte[0];
            windowEnd = windowStart;
        }
        return new ByteSource(target, 0, size);
    }

    /** Checks the same page, and returns what opens it as a stream, at any later time. A stream must be closed. */
    Function<Arena, InputStream> streams(PageHeader header) {
        int stored = header.compressedSize();
        if (header.hasChecksum()) {
            CRC32 checksum = new CRC32();
            for (int done = 0, length; done < stored; done += length) {
                length = Math.min(READ_AHEAD, stored - done);
                int offset = fetch(body + done, length, 0);
                checksum.update(window, offset, length);
            }
            check(header, checksum);
        }
        long start = body;
        int plain = plainBytes(header, codecOf(header));
        Codec codec = plain == stored ? Codec.UNCOMPRESSED : codecOf(header);
        return target -> new SequenceInputStream(
                new RangeStream(chunk.file()::read, start, plain),
                Codecs.stream(codec, new RangeStream(chunk.file()::read, start + plain, stored - plain), target));
    }

    private Codec codecOf(PageHeader header) {
        boolean leftPlain = header.type() == PageType.DATA_V2
                && !header.compressed()
                && !chunk.writer().mislabelsCompressedV2Pages();
        return leftPlain ? Codec.UNCOMPRESSED : chunk.metadata().codec();
    }

    /** The length of a version 2 page's levels, which are never compressed, once the page's sizes prove possible. */
    private static int plainBytes(PageHeader header, Codec codec) {
        int stored = header.compressedSize();
        int size = header.uncompressedSize();
        long levels =
                header.type() == PageType.DATA_V2 ? (long) header.repetitionBytes() + header.definitionBytes() : 0;
        if (levels > Math.min(stored, size) || size - levels > Codecs.maxExpansion(codec, (int) (stored - levels))) {
            throw Failure.corrupt("a page of " + stored + " bytes cannot hold the " + size + " that it declares");
        }
        return (int) levels;
    }

    private void check(PageHeader header, CRC32 checksum) {
        if ((int) checksum.getValue() != header.checksum()) {
            throw Failure.corrupt("the page at byte " + (body - header.headerSize()) + " fails its checksum");
        }
    }

    /** Brings a range into the window, reading up to {@code generous} bytes if it must read, and returns its offset. */
    private int fetch(long position, int length, long generous) {
        if (position < windowStart || position + length > windowEnd || window.length == 0) {
            int size = (int) Math.max(length, Math.min(Math.min(generous, Arena.MAX_LENGTH), end - position));
            window = atLeast(window, size);
            chunk.file().read(position, window, 0, size);
            windowStart = position;
            windowEnd = position + size;
        }
        return (int) (position - windowStart);
    }

    private byte[] atLeast(byte[] buffer, int size) {
        if (buffer.length - Arena.PADDING >= size) {
            return buffer;
        }
        arena.release(buffer);
        return arena.bytes(size);
    }
}
