package dev.marquetry.internal.filter;

import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.storage.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what it can of a condition from a file's metadata: statistics, then Bloom filters, then page indexes. */
public final class Skipping {
    private final InputFile file;
    private final Footer footer;
    private final Function<Column, @Nullable FileColumn> storage;

    /** {@code storage} finds a tested column in the file, or gives null if the file does not store it. */
    public Skipping(InputFile file, Footer footer, Function<Column, @Nullable FileColumn> storage) {
        this.file = file;
        this.footer = footer;
        this.storage = storage;
    }

    /** The parts of some rows of a row group that may match, in order. There is at most one for each indexed page. */
    public List<Stretch> candidates(int rowGroup, Stretch whole, Arena parent) {
        try (Arena arena = parent.open()) {
            Map<Integer, ChunkEvidence> chunks = new HashMap<>();
            Condition left = whole.condition().reduce(test -> {
                ChunkEvidence chunk =
                        chunks.computeIfAbsent(test.column().index(), unused -> open(rowGroup, test.column(), arena));
                return chunk == null ? test : chunk.byStatistics(test);
            });
            left = reduce(left, chunks, ChunkEvidence::byBloomFilter);
            chunks.keySet().retainAll(left.columns());
            return byPages(new Stretch(whole.first(), whole.rows(), left), chunks);
        }
    }

    private static List<Stretch> byPages(Stretch whole, Map<Integer, ChunkEvidence> chunks) {
        List<Stretch> stretches = new ArrayList<>();
        long limit = whole.first() + whole.rows();
        for (long first = whole.first(), end; first < limit; first = end) {
            end = limit;
            for (ChunkEvidence chunk : chunks.values()) {
                end = Math.min(end, chunk.seek(first));
            }
            Condition left = reduce(whole.condition(), chunks, ChunkEvidence::byPage);
            if (left != Condition.Constant.FALSE) {
                stretches.add(new Stretch(first, end - first, left));
            }
        }
        return stretches;
    }

    /** Writers disagree on what the counts of a repeated column count, and an annotation can change the order. */
    private @Nullable ChunkEvidence open(int rowGroup, Column tested, Arena arena) {
        FileColumn stored = storage.apply(tested);
        if (stored == null || tested.maxRepetition() > 0 || Meaning.of(stored.column()) != Meaning.of(tested)) {
            return null;
        }
        return new ChunkEvidence(
                stored, footer, Chunk.of(file, footer, rowGroup, stored.column().index()), arena);
    }

    private static Condition reduce(
            Condition condition,
            Map<Integer, ChunkEvidence> chunks,
            BiFunction<ChunkEvidence, Condition.Test, Condition> judge) {
        return condition.reduce(test -> {
            ChunkEvidence chunk = chunks.get(test.column().index());
            return chunk == null ? test : judge.apply(chunk, test);
        });
    }
}
