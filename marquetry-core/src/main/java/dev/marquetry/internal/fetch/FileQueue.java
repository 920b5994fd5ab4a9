package dev.marquetry.internal.fetch;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Opens files that are read in about the order of a list. On slow storage it fetches the tails of the next files
 * meanwhile, within a part of the budget. A local file is simply opened. Thread-safe.
 */
public final class FileQueue implements AutoCloseable {
    /** Up to this length, one read of a whole file is cheaper than one for each chunk. */
    public static final int SMALL_FILE_BYTES = 1 << 20;

    private static final int BUDGET_PART = 16;

    private final List<FileEntry> files;
    private final boolean readsData;
    private final Resources resources;
    /** Files that were taken before the queue came to them. Threads work on separate stretches of the list. */
    private final Set<FileEntry> overtaken = Collections.newSetFromMap(new IdentityHashMap<>());

    private final IdentityHashMap<FileEntry, RemoteFile> ahead = new IdentityHashMap<>();

    /** The files of a dataset are alike, so one long footer is the measure of the next. */
    private final AtomicLong longestFooter = new AtomicLong();

    private long aheadBytes;
    private int next;

    private FileQueue(List<FileEntry> files, boolean readsData, Resources resources) {
        this.files = files;
        this.readsData = readsData;
        this.resources = resources;
    }

    /** For a reader of footers and indexes. */
    public static FileQueue forFooters(List<FileEntry> files, Resources resources) {
        return new FileQueue(files, false, resources);
    }

    /** For a reader of pages too, so a small file is fetched whole. */
    public static FileQueue forData(List<FileEntry> files, Resources resources) {
        return new FileQueue(files, true, resources);
    }

    public boolean isRemote(FileEntry file) {
        return resources.storage().concurrency(file.location()) > 1;
    }

    /** Opens one of the list's files, and looks ahead. */
    public InputFile open(FileEntry file) {
        if (!isRemote(file)) {
            return resources.storage().open(file);
        }
        RemoteFile open = take(file, true);
        lookAhead();
        return open;
    }

    /** Opens a remote file without waiting for it. One whose footer is at hand already has no need of its tail. */
    public synchronized RemoteFile take(FileEntry file, boolean needsFooter) {
        RemoteFile open = ahead.remove(file);
        if (open != null) {
            aheadBytes -= open.length() - open.tailStart();
        } else {
            overtaken.add(file);
            open = new RemoteFile(file, needsFooter || isWhole(file) ? tailOf(file) : 0, longestFooter, resources);
        }
        return open;
    }

    /** Starts on the first files that have not been taken. */
    public synchronized void lookAhead() {
        for (; next < files.size(); next++) {
            FileEntry coming = files.get(next);
            if (!overtaken.remove(coming) && isRemote(coming) && !tryStart(coming)) {
                return;
            }
        }
    }

    private boolean tryStart(FileEntry file) {
        long bytes = tailOf(file);
        if (ahead.size() >= 2 * resources.storage().concurrency(file.location())
                || aheadBytes + bytes > resources.budget().limit() / BUDGET_PART) {
            return false;
        }
        try {
            ahead.put(file, new RemoteFile(file, bytes, longestFooter, resources));
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.MEMORY) {
                return false;
            }
            throw failure;
        }
        aheadBytes += bytes;
        return true;
    }

    private boolean isWhole(FileEntry file) {
        return readsData && file.length() <= SMALL_FILE_BYTES;
    }

    private long tailOf(FileEntry file) {
        long footer = Math.max(Footer.FIRST_READ, Math.min(longestFooter.get() * 9 / 8, SMALL_FILE_BYTES));
        return isWhole(file) ? file.length() : Math.min(file.length(), footer);
    }

    /** Lets go of the files that nobody took. */
    @Override
    public synchronized void close() {
        for (RemoteFile file : ahead.values()) {
            file.close();
        }
        ahead.clear();
        aheadBytes = 0;
    }
}
