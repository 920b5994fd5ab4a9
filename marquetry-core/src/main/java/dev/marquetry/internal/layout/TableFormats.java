package dev.marquetry.internal.layout;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises folders that a table format owns. There a log says which files are the table, so reading the files gives
 * deleted rows, and writing them breaks the log.
 */
public final class TableFormats {
    private static final String ICEBERG_METADATA = "metadata";
    private static final String[][] MARKERS = {
        {"_delta_log", "a Delta Lake table"},
        {".hoodie", "a Hudi table"},
        {"_spark_metadata", "the output of a Spark streaming query"},
    };
    private static final List<String> ACID_PREFIXES = List.of("base_", "delta_", "delete_delta_");
    /** Hive pads the write ids in its folder names to this width. */
    private static final int ACID_DIGITS = 7;

    private TableFormats() {}

    /** Refuses a resolved folder, which need not exist, that is a table or lies inside one. */
    public static void refuseAround(Storage storage, String folder) {
        List<String> candidates = new ArrayList<>();
        String below = "";
        for (String at = folder; at != null; at = Locations.parent(at)) {
            for (String[] marker : MARKERS) {
                candidates.add(Locations.child(at, marker[0]));
            }
            if (below.isEmpty() || below.equals("data") || below.equals(ICEBERG_METADATA)) {
                candidates.add(Locations.child(at, ICEBERG_METADATA));
            }
            refuseAcid(at);
            below = Locations.name(at);
        }
        List<@Nullable FileEntry> found =
                Overlap.at(storage, folder).<String, @Nullable FileEntry>map(candidates, storage::stat);
        for (FileEntry entry : found) {
            if (entry != null) {
                refuseNamed(entry);
                refuseMarker(storage, entry);
            }
        }
    }

    private static void refuseNamed(FileEntry entry) {
        String name = entry.name();
        for (String[] marker : MARKERS) {
            if (name.equals(marker[0])) {
                throw refusal(Locations.folderOf(entry.location()), marker[1]);
            }
        }
    }

    /** Refuses an entry that marks its folder as a table. A walk calls this on all that it lists, hidden or not. */
    public static void refuseMarker(Storage storage, FileEntry entry) {
        if (!entry.folder()) {
            return;
        }
        refuseNamed(entry);
        refuseAcid(entry.location());
        if (entry.name().equals(ICEBERG_METADATA)) {
            for (FileEntry file : storage.list(entry.location())) {
                if (file.name().endsWith(".metadata.json") || file.name().endsWith(".metadata.json.gz")) {
                    throw refusal(Locations.folderOf(entry.location()), "an Iceberg table");
                }
            }
        }
    }

    /** Hive's transactional folders are {@code base_0000005} and {@code delta_0000006_0000006}, with optional tails. */
    private static void refuseAcid(String folder) {
        String name = Locations.name(folder);
        for (String prefix : ACID_PREFIXES) {
            // A leading zero tells a padded id from a date, as in delta_20240102.
            if (name.startsWith(prefix + "0") && digitsAt(name, prefix.length()) >= ACID_DIGITS) {
                throw refusal(Locations.folderOf(folder), "a Hive ACID table");
            }
        }
    }

    private static int digitsAt(String name, int start) {
        int end = start;
        while (end < name.length() && Character.isDigit(name.charAt(end))) {
            end++;
        }
        return end - start;
    }

    private static Failure refusal(String folder, String format) {
        return Failure.unsupported(folder + " is " + format + ", whose own records say which files hold its rows."
                + " Use that format's tools on it, or export it to plain Parquet in another folder");
    }
}
