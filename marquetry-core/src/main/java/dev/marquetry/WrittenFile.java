package dev.marquetry;

import dev.marquetry.internal.job.RewriteReport;

/** One file of a job's output. Immutable. */
public final class WrittenFile {
    private final RewriteReport.File file;

    WrittenFile(RewriteReport.File file) {
        this.file = file;
    }

    /** Where the file is, as {@link Marquetry#read(String...)} takes it. */
    public String location() {
        return file.location();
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
