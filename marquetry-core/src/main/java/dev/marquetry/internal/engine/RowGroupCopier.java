package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.copy.ChunkCopier;
import dev.marquetry.internal.parquet.file.ParquetChunk;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.tape.Tape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The short cut past all five steps: a well-sized row group that goes whole to one partition is copied as bytes. */
final class RowGroupCopier {
    private final Context context;
    private final Plan plan;
    private final Schema schema;

    /** A row group as it was, and where it goes. */
    record Copy(int partition, EncodedRowGroup rowGroup) {}

    RowGroupCopier(Context context, Schema schema) {
        this.context = context;
        this.schema = schema;
        this.plan = context.plan();
    }

    /** Whether so few rows make a row group that is worth rebuilding. */
    boolean isSmall(long rows) {
        return rows < leastRows();
    }

    /** The fewest rows of a row group that is not small. */
    long leastRows() {
        return (context.sizes().rowGroupRows() + 1L) / 2;
    }

    /** The stripe as a copy, or null if it must be decoded. Decoding reports any damage, and needs less memory. */
    @Nullable
    Copy tryCopy(Stripe stripe) {
        if (!plan.copies() || isSmall(stripe.rows()) || stripe.rows() > plan.rowGroupRows()) {
            return null;
        }
        try (Arena arena = context.arena();
                StripeReader reader = stripe.isSeenToLoseRows(arena) ? null : stripe.open(arena)) {
            if (reader == null) {
                return null;
            }
            List<Chunk> chunks = new ArrayList<>();
            long bytes = 0;
            for (Plan.Output output : plan.outputs()) {
                Chunk chunk = reader.wholeChunk(output.column());
                if (chunk == null || !ChunkCopier.mayCopy(chunk, output.options())) {
                    return null;
                }
                chunks.add(chunk);
                bytes += chunk.metadata().uncompressedSize();
            }
            int partition = bytes > plan.rowGroupBytes() ? -1 : onlyPartition(reader, arena);
            EncodedRowGroup rowGroup = partition < 0 ? null : copy(chunks, reader.rows(), arena);
            return rowGroup == null ? null : new Copy(partition, rowGroup);
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.CORRUPT || failure.kind() == Failure.Kind.MEMORY) {
                return null;
            }
            throw failure;
        }
    }

    /** The partition of all the rows, or -1 if they have several. */
    private int onlyPartition(StripeReader stripe, Arena arena) {
        if (!plan.partitioned()) {
            return 0;
        }
        Columns columns = context.columns();
        DerivedColumn partitioner = plan.derived().get(plan.keys().get(0).column() - columns.sourceCount());
        Set<Long> found = new HashSet<>();
        boolean constant = new Derivation(partitioner, schema, columns::dictionary).allMatch(stripe, arena, block -> {
            Integers numbers = block.integers();
            Runs runs = numbers.runs();
            found.add(numbers.get(0));
            return found.size() == 1 && (numbers.min() == numbers.max() || (runs != null && runs.count() == 1));
        });
        return constant ? found.iterator().next().intValue() : -1;
    }

    private @Nullable EncodedRowGroup copy(List<Chunk> chunks, long rows, Arena arena) {
        List<Tape> tapes = new ArrayList<>();
        List<EncodedChunk> copies = new ArrayList<>();
        EncodedRowGroup rowGroup = new EncodedRowGroup(rows, copies, () -> tapes.forEach(Tape::close));
        try {
            for (Chunk chunk : chunks) {
                context.workers().checkStopped();
                Tape tape = context.tapes().create();
                tapes.add(tape);
                WrittenChunk copy = ChunkCopier.copy(
                        chunk, plan.outputs().get(copies.size()).options(), tape, arena);
                if (copy == null) {
                    return null;
                }
                tape.seal(false);
                copies.add(new ParquetChunk(copy, tape, 0, (int) (tape.length() - copy.compressedSize())));
            }
            return rowGroup;
        } finally {
            if (copies.size() < chunks.size()) {
                rowGroup.close();
            }
        }
    }
}
