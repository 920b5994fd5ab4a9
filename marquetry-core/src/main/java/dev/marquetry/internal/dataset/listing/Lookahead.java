package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks slow storage, many at a time, the questions that a {@link Listing} is about to ask one by one. Each answer is
 * kept until it is asked for. Remote storage has no links, so a tree has no cycles.
 */
final class Lookahead {
    private final Storage storage;
    private final Workers workers;
    private final Map<String, FileEntry> entries = new HashMap<>();
    private final Map<String, List<FileEntry>> listings = new HashMap<>();
    private int width = 1;

    /** A folder to list. Below one that is wanted whole, there is no glob. */
    private record Visit(String folder, @Nullable Glob glob, BitSet states) {}

    Lookahead(Storage storage, Workers workers) {
        this.storage = storage;
        this.workers = workers;
    }

    /** As wide as suits the locations seen so far. */
    Overlap overlap() {
        return new Overlap(width);
    }

    /** Those of some locations that lie on slow storage. */
    List<String> remote(List<String> locations) {
        List<String> remote = new ArrayList<>();
        for (String location : locations) {
            int concurrency = location.startsWith("@") ? 1 : storage.concurrency(location);
            if (concurrency > 1) {
                remote.add(location);
                width = Math.max(width, concurrency);
            }
        }
        return remote;
    }

    /** Gives the entries of the locations that exist. */
    List<FileEntry> statAll(List<String> locations) {
        List<FileEntry> existing = new ArrayList<>();
        for (FileEntry entry : overlap().<String, @Nullable FileEntry>map(locations, location -> {
            workers.checkStopped();
            return storage.stat(location);
        })) {
            if (entry != null) {
                entries.put(entry.location(), entry);
                existing.add(entry);
            }
        }
        return existing;
    }

    void listTrees(List<String> folders) {
        List<Visit> level = new ArrayList<>();
        for (String folder : remote(folders)) {
            if (!listings.containsKey(folder)) {
                level.add(new Visit(folder, null, new BitSet()));
            }
        }
        listByLevel(level);
    }

    void listMatches(Glob glob) {
        if (!remote(List.of(glob.base())).isEmpty()) {
            listByLevel(List.of(new Visit(glob.base(), glob.isMatch(glob.start()) ? null : glob, glob.start())));
        }
    }

    private void listByLevel(List<Visit> first) {
        for (List<Visit> level = first; !level.isEmpty(); ) {
            List<List<FileEntry>> listed = overlap().map(level, visit -> {
                workers.checkStopped();
                return storage.list(visit.folder);
            });
            List<Visit> next = new ArrayList<>();
            for (int i = 0; i < level.size(); i++) {
                listings.put(level.get(i).folder, listed.get(i));
                for (FileEntry entry : listed.get(i)) {
                    if (entry.folder() && !entry.link()) {
                        // A table is refused before all of its partitions are listed.
                        TableFormats.refuseMarker(storage, entry);
                        descend(level.get(i), entry, next);
                    }
                }
            }
            level = next;
        }
    }

    private static void descend(Visit parent, FileEntry folder, List<Visit> visits) {
        Glob glob = parent.glob;
        BitSet states = glob == null ? parent.states : glob.step(parent.states, folder);
        if (glob == null ? !Listing.isHidden(folder) : !states.isEmpty()) {
            visits.add(new Visit(folder.location(), glob == null || glob.isMatch(states) ? null : glob, states));
        }
    }

    @Nullable
    FileEntry stat(String location) {
        FileEntry known = entries.remove(location);
        return known != null ? known : storage.stat(location);
    }

    List<FileEntry> list(String folder) {
        List<FileEntry> known = listings.remove(folder);
        return known != null ? known : storage.list(folder);
    }
}
