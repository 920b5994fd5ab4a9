package dev.marquetry;

import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.output.FinishedFile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of a job's output. Immutable. */
public final class WrittenFile {
    private final FinishedFile file;

    WrittenFile(FinishedFile file) {
        this.file = file;
    }

    /** Where the file is, as {@link Marquetry#read(String...)} takes it. */
    public String location() {
        return file.location();
    }

    /** The text of each of its partition's keys below the output, outermost first; a null value stands for null. */
    public Map<String, @Nullable String> keys() {
        return HiveNames.values(file.partitionPath());
    }

    /** The rows in the file. */
    public long rows() {
        return file.rows();
    }

    /** The size of the file. */
    public long bytes() {
        return file.bytes();
    }

    @Override
    public String toString() {
        return location();
    }
}
