package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.schema.Column;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary of binary values that is too large to hold, as Arrow writes for images: it puts the first 1,024 values in
 * one, whatever their size. The page is streamed. Writers number entries as they meet them, so rows mostly ask for the
 * next one; a batch that asks for an earlier one starts the stream again.
 */
final class LargeDictionary implements DictionaryDecoder.Entries, AutoCloseable {
    /** A dictionary is large from this part of the budget on. To hold one takes twice its size. */
    private static final int BUDGET_PART = 4;

    /** With smaller entries a batch yields too little to repay a pass over the page, and more memory is the remedy. */
    private static final int LEAST_ENTRY_BYTES = 4096;

    private final Shape shape;
    private final Function<Arena, LargePage> opener;
    private final Arena arena;
    private @Nullable LargePage page;
    private int next;

    LargeDictionary(Column column, Function<Arena, LargePage> opener, Arena parent) {
        this.shape = Shape.of(column);
        this.opener = opener;
        this.arena = parent.open();
    }

    static boolean is(Column column, Codec codec, PageHeader header, Arena arena) {
        return header.uncompressedSize() > arena.budgetLimit() / BUDGET_PART
                && LargePage.isWorthStreaming(codec, header)
                && header.uncompressedSize() / header.valueCount() >= LEAST_ENTRY_BYTES
                && Shape.of(column).binary();
    }

    @Override
    public void append(int[] indexes, int count, Binaries target) {
        try (Arena scratch = arena.open()) {
            int[] wanted = scratch.ints(count);
            System.arraycopy(indexes, 0, wanted, 0, count);
            Arrays.sort(wanted, 0, count);
            LargePage entries = page == null || wanted[0] < next ? restart() : page;
            Vector found = new Vector(shape, count, scratch);
            int distinct = 0;
            for (int i = 0; i < count; i++) {
                if (wanted[i] >= next) {
                    entries.skip(wanted[i] - next);
                    entries.read(1, found);
                    next = wanted[i] + 1;
                    wanted[distinct++] = wanted[i];
                }
            }
            for (int i = 0; i < count; i++) {
                indexes[i] = Arrays.binarySearch(wanted, 0, distinct, indexes[i]);
            }
            target.append(found.binaries(), indexes, 0, count);
        }
    }

    @Override
    public void close() {
        if (page != null) {
            page.close();
            page = null;
        }
        arena.close();
    }

    private LargePage restart() {
        close();
        next = 0;
        page = opener.apply(arena);
        return page;
    }
}
