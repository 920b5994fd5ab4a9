package dev.marquetry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether a place on the local disk is part of a job's input. */
final class LocalInputs {
    private static final String FILE_URI = "file://";

    private LocalInputs() {}

    /** The path that a job takes a location for, if that is local. */
    static Path pathOf(String location) {
        boolean uri = location.regionMatches(true, 0, FILE_URI, 0, FILE_URI.length());
        return Path.of(uri ? location.substring(FILE_URI.length()) : location);
    }

    /** The input that is an existing path or a folder above it, by whatever link either is reached; else null. */
    static @Nullable String covering(Path existing, List<String> inputs) {
        Path real = real(existing);
        boolean folder = Files.isDirectory(real);
        for (String input : inputs) {
            Path path = pathOf(input);
            if ((!folder || Files.isDirectory(path)) && real.startsWith(real(path))) {
                return input;
            }
        }
        return null;
    }

    /** What cannot be resolved is on another storage or is gone, so it covers nothing that exists. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath();
        }
    }
}
