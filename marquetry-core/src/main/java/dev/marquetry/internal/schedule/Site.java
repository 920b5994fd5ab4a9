package dev.marquetry.internal.schedule;

import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;

/**
 * What one attempt at a task is given on its machine.
 *
 * @param memory the bytes that its buffers may take
 * @param scratchFolder where it spills
 */
public record Site(Storage storage, long memory, int threads, Path scratchFolder, Tally tally) {
    /** Where an attempt reports its work, for the cluster to show. */
    public interface Tally {
        void read(long rows, long bytes);

        void wrote(long rows, long bytes);

        void spilled(long bytes);
    }

    public ScratchFile createScratch() {
        return storage.createScratch(scratchFolder);
    }
}
