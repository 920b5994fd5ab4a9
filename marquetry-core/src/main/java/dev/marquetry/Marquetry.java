package dev.marquetry;

import dev.marquetry.internal.parquet.footer.WriterVersion;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Where every job starts.
 *
 * <pre>{@code
 * Result result = Marquetry.read(Path.of("events"))
 *         .sortBy(SortKey.ascending("country"), SortKey.descending("ts"))
 *         .memory(Size.gigabytes(1))
 *         .writeTo(Path.of("events.parquet"));
 * }</pre>
 */
public final class Marquetry {
    private Marquetry() {}

    /** Starts a job on local files and folders. Nothing is opened until the job runs. */
    public static Job read(Path... inputs) {
        List<String> locations = new ArrayList<>();
        for (Path input : inputs) {
            locations.add(location(input));
        }
        return read(locations);
    }

    /** Starts a job on inputs as the command takes them: files, folders, globs and {@code @list-file}s. */
    public static Job read(String... inputs) {
        return read(List.of(inputs));
    }

    /** The same as {@link #read(String...)}. */
    public static Job read(List<String> inputs) {
        if (inputs.isEmpty() || List.copyOf(inputs).contains("")) {
            throw new UsageException("the name of an input is missing; give a file, a folder or a glob");
        }
        return new Job(List.copyOf(inputs));
    }

    /** Starts a job whose rows the program writes itself: give it options, then {@link Job#openSink}. */
    public static Job write() {
        return new Job(List.<String>of());
    }

    /** This library's version, such as {@code 1.2.0}. */
    public static String version() {
        // Footers say "marquetry version 1.2.0 (build ...)".
        return WriterVersion.ours().text().split(" ", 4)[2];
    }

    /** Spells a path so that it is not taken for a list file. */
    static String location(Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new UsageException(path.toUri() + " is not on the default file system; copy it there first");
        }
        String location = path.toString();
        return location.isEmpty() || location.startsWith("@") ? "./" + location : location;
    }
}
