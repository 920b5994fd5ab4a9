package dev.marquetry.internal.output;

import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.output.commit.StagedFolder;
import dev.marquetry.internal.output.commit.StagedPart;
import dev.marquetry.internal.storage.Descriptors;
import dev.marquetry.internal.storage.FileEntry;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** An output that is a folder, with a folder of files for each partition. */
public final class FolderDestination implements Destination {
    private final StagedFolder folder;
    private final IntFunction<String> partitionPaths;
    private final FileNaming naming;
    private final OpenFiles openFiles;
    private final List<Part> finished = Collections.synchronizedList(new ArrayList<>());

    /** With {@code maxOpenFiles} at 0, the process's limit decides. */
    public FolderDestination(
            StagedFolder folder, IntFunction<String> partitionPaths, FileNaming naming, int maxOpenFiles) {
        this.folder = folder;
        this.partitionPaths = partitionPaths;
        this.naming = naming;
        this.openFiles = new OpenFiles(maxOpenFiles, Descriptors::forOutput);
    }

    @Override
    public File create(int partition, int number) {
        String path = partitionPaths.apply(partition);
        String name = name(path, number);
        StagedPart staged = openFiles.create(() -> folder.create(path, name));
        return openFiles.asFile(staged, rows -> finished.add(new Part(staged, number, rows)));
    }

    /** Where the tasks of a cluster put this output's files. */
    public AttemptFiles.Place attemptsPlace() {
        return new AttemptFiles.Place(folder.attemptsFolder(), folder.plan().target());
    }

    /** Takes a file that an attempt has finished as a partition's file of some number. Thread-safe. */
    public void adopt(int partition, int number, FinishedFile file) {
        String path = partitionPaths.apply(partition);
        StagedPart staged = folder.adopt(path, name(path, number), file.location(), file.bytes());
        finished.add(new Part(staged, number, file.rows()));
    }

    private String name(String path, int number) {
        String name = naming.name(HiveNames.values(path), number);
        FileNaming.checkEnding(name, folder.plan().kind());
        return name;
    }

    @Override
    public Path scratchFolder() {
        return folder.scratchFolder();
    }

    /** A view that spells each location when it is asked for, since 100,000 of them would take much of a small heap. */
    @Override
    public List<FinishedFile> files() {
        finished.sort(
                Comparator.comparing((Part part) -> part.staged.partitionPath()).thenComparingInt(part -> part.number));
        return new AbstractList<>() {
            @Override
            public FinishedFile get(int index) {
                Part part = finished.get(index);
                return new FinishedFile(
                        part.staged.location(), part.staged.partitionPath(), part.rows, part.staged.length());
            }

            @Override
            public int size() {
                return finished.size();
            }
        };
    }

    @Override
    public List<FileEntry> staged() {
        List<FileEntry> entries = new ArrayList<>();
        folder.parts().forEach(part -> entries.add(part.stagedEntry()));
        return entries;
    }

    @Override
    public List<FileEntry> replaced() {
        return folder.replaced();
    }

    @Override
    public List<String> commit() {
        return folder.commit().notes();
    }

    /** How many times a file was opened, the first or again. */
    public long filesOpened() {
        return openFiles.opened();
    }

    /** How many times an unfinished file gave up its descriptor. */
    public long forcedCloses() {
        return openFiles.forcedCloses();
    }

    @Override
    public void close() {
        folder.close();
    }

    private record Part(StagedPart staged, int number, long rows) {}
}
