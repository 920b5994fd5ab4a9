package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.storage.InputFile;

/** Estimates what the values of a binary chunk take in memory. */
final class BinaryWeights {
    /** Half of what a shared dictionary holds, since other chunks bring values of their own. */
    private static final long SHAREABLE_DICTIONARY = 1 << 20;

    private static final int CODE_BYTES = 2;
    private static final int HEADER_BYTES = 256;

    private BinaryWeights() {}

    /** {@code width} is that of one value, or 0 where they vary. */
    static long decodedBytes(ChunkOutline chunk, int width, InputFile file, Arena arena) {
        long count = chunk.valueCount();
        long known = width > 0
                ? count * width
                : chunk.unencodedBytes() < 0 ? -1 : chunk.unencodedBytes() + Integer.BYTES * count;
        long plain = known >= 0 ? known : Math.max(chunk.uncompressedSize(), Integer.BYTES * count);
        if (!chunk.isAllDictionary()) {
            return plain;
        }
        // Codes hardly compress, so what is left of the chunk without them is its dictionary.
        long dictionary = chunk.uncompressedSize()
                - Math.min(chunk.compressedSize() - chunk.dictionaryPageSize(), CODE_BYTES * count);
        if (dictionary > SHAREABLE_DICTIONARY) {
            return known >= 0 ? known : Math.max(plain, expandedBytes(chunk, file, arena));
        }
        // Values that hardly repeat within a chunk will differ between chunks, and fill the shared dictionary.
        return dictionary <= plain / 4 ? CODE_BYTES * count : plain;
    }

    /** The dictionary's average value for each non-null entry. Only its page header tells how many values it has. */
    private static long expandedBytes(ChunkOutline chunk, InputFile file, Arena arena) {
        if (chunk.dictionaryPageSize() == 0 || chunk.dictionaryPageOffset() > file.length() - HEADER_BYTES) {
            return 0;
        }
        try (Arena scratch = arena.open()) {
            byte[] bytes = scratch.bytes(HEADER_BYTES);
            file.read(chunk.dictionaryPageOffset(), bytes, 0, HEADER_BYTES);
            PageHeader header = PageHeader.read(bytes, 0, HEADER_BYTES);
            if (header == null || header.type() != PageType.DICTIONARY || header.valueCount() == 0) {
                return 0;
            }
            return header.uncompressedSize() / header.valueCount() * (chunk.valueCount() - chunk.nullCount());
        }
    }
}
