package dev.marquetry.internal.output;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.OutputFile;
import java.nio.file.Path;
import java.util.List;

/** An output while it is staged: one file or a folder. Closing it without a commit leaves nothing behind. */
public sealed interface Destination extends FileCreator, AutoCloseable permits FileDestination, FolderDestination {
    /** The default place for spills. */
    Path scratchFolder();

    /** The finished files, by partition and then in row order. */
    List<FinishedFile> files();

    /** The finished files as they are staged, to be verified. */
    List<FileEntry> staged();

    /** The files that a commit would now delete. */
    List<FileEntry> replaced();

    /** Makes the files live, and returns what the user should know of that. */
    List<String> commit();

    @Override
    void close();

    /** A file that is being written. */
    interface File extends OutputFile {
        /** Says that the file is whole. */
        void finish(long rows);
    }
}
