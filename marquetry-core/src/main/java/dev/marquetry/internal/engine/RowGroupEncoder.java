package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.tape.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Step 5: encodes a batch as row groups. Each column is joined once, then gathered and written for each of them. */
final class RowGroupEncoder {
    private final Context context;
    private final FileFormat format;
    private final ColumnGroups groups;
    private final int[] outputOf;

    RowGroupEncoder(Context context, FileFormat format) {
        this.context = context;
        this.format = format;
        this.groups = context.columns()
                .outputGroups(context.sizes().batchRows(), context.sizes().writeThreads());
        this.outputOf = new int[context.columns().count()];
        for (int output = 0; output < context.plan().outputs().size(); output++) {
            outputOf[context.plan().outputs().get(output).column()] = output;
        }
    }

    /** One row group for each span. They share tapes, which are freed when the last of them is closed. */
    List<EncodedRowGroup> encode(Batch batch, List<Span> spans) {
        EncodedChunk[][] chunks =
                new EncodedChunk[spans.size()][context.plan().outputs().size()];
        ConcurrentLinkedQueue<Tape> tapes = new ConcurrentLinkedQueue<>();
        try (Arena arena = context.arena()) {
            List<Selection> orders = new ArrayList<>();
            spans.forEach(span -> orders.add(batch.orderOf(span, arena)));
            context.workers().forEach(groups.count() - 1, task -> {
                Tape tape = context.tapes().create();
                tapes.add(tape);
                for (int column : groups.columns(task + 1)) {
                    encodeColumn(batch, column, orders, tape, chunks);
                }
                tape.seal(true);
            });
        } catch (RuntimeException e) {
            tapes.forEach(Tape::close);
            throw e;
        }
        AtomicInteger open = new AtomicInteger(spans.size());
        Runnable release = () -> {
            if (open.decrementAndGet() == 0) {
                tapes.forEach(Tape::close);
            }
        };
        List<EncodedRowGroup> rowGroups = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            rowGroups.add(new EncodedRowGroup(spans.get(i).rows(), Arrays.asList(chunks[i]), release));
        }
        return rowGroups;
    }

    private void encodeColumn(Batch batch, int column, List<Selection> orders, Tape tape, EncodedChunk[][] chunks) {
        int output = outputOf[column];
        ChunkOptions options = context.plan().outputs().get(output).options();
        try (Arena columnArena = context.arena()) {
            Vector joined = batch.join(column, columnArena);
            for (int i = 0; i < orders.size(); i++) {
                try (Arena arena = columnArena.open()) {
                    chunks[i][output] = format.encode(
                            joined, orders.get(i), options, context.resources().codecs(), tape, arena);
                }
            }
        } catch (Failure failure) {
            throw failure.kind() == Failure.Kind.MEMORY
                    ? failure.at("column " + options.column().name())
                    : failure;
        }
    }
}
