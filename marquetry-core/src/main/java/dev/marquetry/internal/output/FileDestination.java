package dev.marquetry.internal.output;

import dev.marquetry.internal.output.commit.StagedFile;
import dev.marquetry.internal.storage.FileEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** An output that is one file. */
public final class FileDestination implements Destination {
    private final StagedFile staged;
    private final String location;
    private final IntFunction<String> partitionPaths;
    private long rows;

    /** {@code partitionPaths} refuses rows that do not belong in the {@code key=value} folder that holds the file. */
    public FileDestination(StagedFile staged, String location, IntFunction<String> partitionPaths) {
        this.staged = staged;
        this.location = location;
        this.partitionPaths = partitionPaths;
    }

    @Override
    public File create(int partition, int number) {
        var unused = partitionPaths.apply(partition);
        return new File() {
            @Override
            public long length() {
                return staged.output().length();
            }

            @Override
            public void append(byte[] source, int offset, int length) {
                staged.output().append(source, offset, length);
            }

            @Override
            public void finish(long fileRows) {
                rows = fileRows;
            }
        };
    }

    @Override
    public Path scratchFolder() {
        return staged.scratchFolder();
    }

    @Override
    public List<FinishedFile> files() {
        return List.of(new FinishedFile(location, "", rows, staged.output().length()));
    }

    @Override
    public List<FileEntry> staged() {
        return List.of(staged.seal());
    }

    @Override
    public List<FileEntry> replaced() {
        return staged.plan().replaced();
    }

    @Override
    public List<String> commit() {
        staged.plan().refuseEmpty(() -> rows > 0);
        staged.commit();
        return List.of();
    }

    @Override
    public void close() {
        staged.close();
    }
}
