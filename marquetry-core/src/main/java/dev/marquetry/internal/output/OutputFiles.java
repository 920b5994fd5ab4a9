package dev.marquetry.internal.output;

import dev.marquetry.internal.engine.RowGroupSink;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes the engine's row groups to their partitions' files. Only unfinished partitions take memory. */
public final class OutputFiles implements RowGroupSink {
    private final FileFormat format;
    private final FileLimits limits;
    private final FileCreator destination;
    private final Workers workers;
    private final Map<Integer, Sequencer> unfinished = new ConcurrentHashMap<>();
    private volatile boolean empty = true;

    public OutputFiles(FileFormat format, FileLimits limits, FileCreator destination, Workers workers) {
        this.format = format;
        this.limits = limits;
        this.destination = destination;
        this.workers = workers;
    }

    @Override
    public FileFormat format() {
        return format;
    }

    @Override
    public long fileBytes(EncodedRowGroup rowGroup) {
        long bytes = format.emptyFileBytes() + format.growthBy(rowGroup);
        if (bytes > limits.bytes() && rowGroup.rows() == 1) {
            throw Failure.usage("a file with a single row takes about " + bytes + " bytes, but --max-file-size is "
                    + limits.bytes() + ". Raise it");
        }
        return bytes;
    }

    @Override
    public void accept(int partition, long firstRow, EncodedRowGroup rowGroup, boolean last) {
        workers.checkStopped();
        empty = false;
        if (sequencer(partition).accept(firstRow, rowGroup, last)) {
            unfinished.remove(partition);
        }
    }

    /** Ends the files that are still open. If there were no rows and {@code evenIfEmpty}, writes one with none. */
    public void finish(boolean evenIfEmpty) {
        if (evenIfEmpty && empty) {
            sequencer(0);
        }
        List<Sequencer> open = new ArrayList<>(unfinished.values());
        workers.forEach(open.size(), i -> open.get(i).finish());
    }

    private Sequencer sequencer(int partition) {
        return unfinished.computeIfAbsent(
                partition, key -> new Sequencer(key, format, limits, destination, 2 * workers.threads()));
    }
}
