package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * All that a commit to a folder will do, written before it does any of it. The format is described in
 * docs/guarantees.md, and every later release must be able to read version 1.
 *
 * @param target the output folder, as a path from the folder that holds the staging area; all others start at the target
 * @param job the fingerprint by which a retry knows its own commit
 * @param folders the folders to make, parents first
 */
record Journal(String target, String job, List<String> folders, List<Addition> additions, List<Removal> removals) {
    record Addition(String path, long length) {}

    record Removal(String path, long length, long modified) {
        /** Inode and device numbers are left out, as they may change when the machine restarts. */
        boolean matches(@Nullable FileEntry file) {
            return file != null && file.length() == length && file.modified() == modified;
        }
    }

    private static final String HEADER = "marquetry-journal ";
    private static final String VERSION = "1";
    private static final int FLUSH_CHARACTERS = 1 << 16;
    private static final int MAX_BYTES = 1 << 30;

    static String location(StagingArea area) {
        return Locations.child(area.files(), "journal");
    }

    void write(OutputFile file) {
        StringBuilder text = new StringBuilder(HEADER + VERSION + "\n");
        line(file, text, "target ", target);
        line(file, text, "job ", job);
        for (String folder : folders) {
            line(file, text, "folder ", folder);
        }
        for (Addition addition : additions) {
            line(file, text, "add " + addition.length + " ", addition.path);
        }
        for (Removal removal : removals) {
            line(file, text, "remove " + removal.length + " " + removal.modified + " ", removal.path);
        }
        flush(file, text.append("end\n"));
    }

    private static void line(OutputFile file, StringBuilder text, String start, String path) {
        text.append(start);
        text.append(path.replace("%", "%25").replace("\n", "%0A").replace("\r", "%0D"));
        text.append('\n');
        if (text.length() > FLUSH_CHARACTERS) {
            flush(file, text);
        }
    }

    private static void flush(OutputFile file, StringBuilder text) {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        file.append(bytes, 0, bytes.length);
        text.setLength(0);
    }

    static Journal read(Storage storage, StagingArea area) {
        FileEntry entry = storage.stat(location(area));
        if (entry == null || entry.length() > MAX_BYTES) {
            throw unusable(area, "it is missing or damaged");
        }
        byte[] bytes = new byte[(int) entry.length()];
        try (InputFile file = storage.open(entry)) {
            file.read(0, bytes, 0, bytes.length);
        }
        Iterator<String> lines =
                new String(bytes, StandardCharsets.UTF_8).lines().iterator();
        try {
            if (!after(HEADER, lines.next()).equals(VERSION)) {
                throw Failure.unsupported("the unfinished commit in " + area.location()
                        + " was begun by a newer release of Marquetry. Run the job again with that release");
            }
            return parse(lines);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
            throw unusable(area, "it is missing or damaged");
        }
    }

    private static Journal parse(Iterator<String> lines) {
        String target = after("target ", lines.next());
        Journal journal = new Journal(
                target.isEmpty() ? "" : path(target),
                after("job ", lines.next()),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        for (String line = lines.next(); !line.equals("end"); line = lines.next()) {
            if (line.startsWith("folder ")) {
                journal.folders.add(path(after("folder ", line)));
            } else if (line.startsWith("add ")) {
                String[] fields = line.split(" ", 3);
                journal.additions.add(new Addition(path(fields[2]), Long.parseLong(fields[1])));
            } else {
                String[] fields = after("remove ", line).split(" ", 3);
                journal.removals.add(
                        new Removal(path(fields[2]), Long.parseLong(fields[0]), Long.parseLong(fields[1])));
            }
        }
        return journal;
    }

    private static String after(String start, String line) {
        if (!line.startsWith(start)) {
            throw new IllegalArgumentException(line);
        }
        return line.substring(start.length());
    }

    /** A path that stays below the folder it starts at. */
    private static String path(String escaped) {
        String path = HiveNames.unescape(escaped);
        for (String name : path.split("/", -1)) {
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                throw new IllegalArgumentException(path);
            }
        }
        return path;
    }

    static Failure unusable(StagingArea area, String reason) {
        return Failure.storage(
                "cannot finish or undo the commit that " + location(area) + " describes: " + reason
                        + ". Put the dataset right by hand (new files that are not yet in it are in "
                        + StagedTree.top(area) + "), then remove " + area.location(),
                null);
    }
}
