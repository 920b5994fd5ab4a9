package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A UTF-8 text file that names one input on each line. */
public final class ListFile {
    private static final int MAX_BYTES = 64 << 20;

    private ListFile() {}

    /** Every line, without the spaces and quotes around it. A line that names nothing is empty. */
    public static List<String> read(Storage storage, String location) {
        FileEntry entry = storage.stat(location);
        if (entry == null) {
            throw Failure.storage(
                    "the list " + location + " does not exist. Check the path; for an input whose name starts with @,"
                            + " write ./@" + location,
                    null);
        }
        if (entry.length() > MAX_BYTES) {
            throw notAList(location);
        }
        byte[] bytes = new byte[(int) entry.length()];
        try (InputFile file = storage.open(entry)) {
            file.read(0, bytes, 0, bytes.length);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
            throw notAList(location);
        }
        return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                .lines()
                .map(line -> unquote(line.strip()))
                .toList();
    }

    private static String unquote(String line) {
        boolean quoted = line.length() >= 2
                && (line.startsWith("\"") || line.startsWith("'"))
                && line.charAt(line.length() - 1) == line.charAt(0);
        return quoted ? line.substring(1, line.length() - 1) : line.startsWith("#") ? "" : line;
    }

    private static Failure notAList(String location) {
        return Failure.usage("the list " + location + " is not UTF-8 text of at most 64 MiB."
                + " Save it as UTF-8, with one path on each line");
    }
}
