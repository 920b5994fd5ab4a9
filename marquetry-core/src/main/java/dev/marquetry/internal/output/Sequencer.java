package dev.marquetry.internal.output;

import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Writes one partition's row groups in row order, and rolls its files. The thread that brings the next row group also
 * writes those that waited for it. Others leave theirs and go on, unless many wait, when they queue behind the writer.
 */
final class Sequencer {
    private final int partition;
    private final FileFormat format;
    private final FileLimits limits;
    private final FileCreator destination;
    private final int mostWaiting;
    private final Map<Long, Waiting> waiting = new ConcurrentHashMap<>(2);
    private final ReentrantLock writing = new ReentrantLock();
    private volatile long nextRow;
    private volatile boolean ended;
    private int files;
    private @Nullable OpenFile open;
    private long fileBytes;

    Sequencer(int partition, FileFormat format, FileLimits limits, FileCreator destination, int mostWaiting) {
        this.partition = partition;
        this.format = format;
        this.limits = limits;
        this.destination = destination;
        this.mostWaiting = mostWaiting;
    }

    /** Returns whether the partition has been written to its end. */
    boolean accept(long firstRow, EncodedRowGroup rowGroup, boolean last) {
        waiting.put(firstRow, new Waiting(rowGroup, last));
        if (waiting.size() > mostWaiting) {
            writing.lock();
            writeWaiting();
        }
        while (waiting.containsKey(nextRow) && writing.tryLock()) {
            writeWaiting();
        }
        return ended;
    }

    /** Ends the open file. A partition without rows gets one empty file. */
    void finish() {
        if (!waiting.isEmpty()) {
            throw new IllegalStateException("row " + nextRow + " of partition " + partition + " never came");
        }
        if (files == 0) {
            openFile();
        }
        closeFile();
    }

    /** Called with the lock, which it frees. */
    private void writeWaiting() {
        try {
            for (Waiting next = waiting.remove(nextRow); next != null; next = waiting.remove(nextRow)) {
                try (EncodedRowGroup rowGroup = next.rowGroup) {
                    write(rowGroup);
                }
                if (next.last) {
                    closeFile();
                    ended = true;
                }
            }
        } finally {
            writing.unlock();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes.
    private void write(EncodedRowGroup rowGroup) {
        long growth = limits.bytes() == Long.MAX_VALUE ? 0 : format.growthBy(rowGroup);
        if (open != null
                && (rowGroup.rows() > limits.rows() - open.writer.rows() || growth > limits.bytes() - fileBytes)) {
            closeFile();
        }
        FileFormat.Writer writer = (open == null ? openFile() : open).writer;
        writer.append(rowGroup);
        fileBytes += growth;
        nextRow += rowGroup.rows();
        if (writer.rows() == limits.rows()) {
            closeFile();
        }
    }

    private OpenFile openFile() {
        Destination.File file = destination.create(partition, files++);
        open = new OpenFile(file, format.open(file));
        fileBytes = format.emptyFileBytes();
        return open;
    }

    private void closeFile() {
        if (open != null) {
            open.writer.finish();
            open.file.finish(open.writer.rows());
            open = null;
        }
    }

    private record Waiting(EncodedRowGroup rowGroup, boolean last) {}

    private record OpenFile(Destination.File file, FileFormat.Writer writer) {}
}
