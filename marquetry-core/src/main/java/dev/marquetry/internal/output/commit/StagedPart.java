package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file of a staged folder, written by one thread at a time. Once sealed it holds only its name and length. */
public final class StagedPart implements Suspendable {
    static final Comparator<StagedPart> BY_PATH =
            Comparator.comparing(StagedPart::partitionPath).thenComparing(part -> part.name);

    private final StagedTree tree;
    private final String partitionPath;
    private final String name;
    private volatile @Nullable NewFile file;
    private long length;

    /** Starts the file or, given one that is {@code finished} elsewhere in the staging area, moves that here. */
    StagedPart(StagedTree tree, String partitionPath, String name, @Nullable FileEntry finished) {
        this.tree = tree;
        this.partitionPath = partitionPath;
        this.name = name;
        if (finished != null) {
            this.length = finished.length();
            tree.storage().publish(/* staged= */ finished.location(), /* destination= */ staged());
            if (tree.durable()) {
                tree.storage().sync(staged());
            }
            return;
        }
        this.file = tree.storage().create(staged(), location(), tree.predecessors(partitionPath));
    }

    /** The file's folder below the target, as it will be spelled. */
    public String partitionPath() {
        return partitionPath;
    }

    /** Where the file will be once committed. */
    public String location() {
        return Locations.child(tree.target(), path());
    }

    String path() {
        return partitionPath.isEmpty() ? name : partitionPath + "/" + name;
    }

    String staged() {
        return StagedTree.stagedFile(tree.area(), path());
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        unsealed().append(source, offset, count);
        length += count;
    }

    /** Gives up the file's descriptor until the next append, which goes on in the same file. */
    @Override
    public void suspend() {
        unsealed().suspend();
    }

    /** Ends the writing. The file may still be on its way to the storage; {@link #stagedEntry} waits for that. */
    @Override
    public void seal() {
        NewFile open = file;
        if (open != null && !open.finishLater(() -> file = null)) {
            finish();
        }
    }

    /** Files that join existing data are flushed here, so that workers share that wait. */
    void finish() {
        NewFile open = file;
        if (open != null) {
            open.finish();
            if (tree.durable()) {
                tree.storage().sync(staged());
            }
            file = null;
        }
    }

    /** Seals the file and gives it as staged, so that it can be verified. */
    public FileEntry stagedEntry() {
        finish();
        return StagingArea.requireWritten(tree.storage(), staged(), length);
    }

    void abort() {
        NewFile open = file;
        if (open != null) {
            open.abort();
        }
    }

    private NewFile unsealed() {
        return Objects.requireNonNull(file, "the file is sealed");
    }
}
