package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.storage.FileEntry;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One file of a dataset or, in a task of a cluster, its rows from some row up to its summary's last end. Equal only to itself. */
public final class DataFile {
    private final ListedFile listed;
    private final FileSummary summary;
    private final List<Origin> origins;
    private final long firstRow;

    /** {@code origins} has one for each column of the dataset before projection. */
    public DataFile(ListedFile listed, FileSummary summary, List<Origin> origins, long firstRow) {
        this.listed = listed;
        this.summary = summary;
        this.origins = origins;
        this.firstRow = firstRow;
    }

    /** Its location starts as the input was typed, so it may be relative and pass through links. */
    public FileEntry entry() {
        return listed.entry();
    }

    /** The resolved folder above its {@code key=value} folders. */
    public String root() {
        return listed.root();
    }

    /** Its {@code key=value} folders as they are spelled, joined by {@code /}; empty if there are none. */
    public String partitionPath() {
        return listed.partitionPath();
    }

    public long rows() {
        return endRow() - firstRow;
    }

    public long firstRow() {
        return firstRow;
    }

    public long endRow() {
        return summary.rows();
    }

    public ListedFile listed() {
        return listed;
    }

    public int rowGroups() {
        return summary.rowGroups();
    }

    /** The value of the source column. */
    Scalar path() {
        return new Scalar.Binary(entry().location().getBytes(StandardCharsets.UTF_8));
    }

    public FileSummary summary() {
        return summary;
    }

    public Origin origin(int column) {
        return origins.get(column);
    }
}
