package dev.marquetry.cli;

import dev.marquetry.StorageException;
import dev.marquetry.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The file that {@code --html} names. It is written whole or not at all, and never over or among the data. */
final class PageFile {
    private static final byte[] PARQUET_MAGIC = {'P', 'A', 'R', '1'};

    private final String name;
    private final Path target;
    private final Path folder;

    /** Refuses what can be seen to be wrong before any footer is read. A link is written through. */
    PageFile(String name) {
        this.name = name;
        Path path = LocalInputs.pathOf(name).toAbsolutePath();
        boolean exists = Files.exists(path);
        try {
            if (exists && !Files.isRegularFile(path)) {
                throw new UsageException("'" + name + "' is a folder or a device; name a file, such as report.html");
            }
            if (exists && isParquet(path)) {
                throw new UsageException(name + " is a Parquet file; name another, such as report.html");
            }
            target = exists ? path.toRealPath() : path;
        } catch (IOException e) {
            throw failure(e);
        }
        folder = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            throw new UsageException(
                    name.contains("://") && !name.startsWith("file:")
                            ? "the page is written only to the local disk; give a path, such as report.html"
                            : "the folder of " + name + " does not exist; create it first");
        }
    }

    private static boolean isParquet(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(PARQUET_MAGIC.length), PARQUET_MAGIC);
        }
    }

    /** {@code typed} are the inputs as they were given, and {@code listed} the files and folders that they came to. */
    void write(String page, List<String> typed, List<String> listed) {
        refuseOverlap(typed, listed);
        Path staged = folder.resolve(".marquetry-page-" + Long.toHexString(System.nanoTime()));
        try {
            try {
                Files.write(staged, page.getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE_NEW);
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(staged);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void refuseOverlap(List<String> typed, List<String> listed) {
        List<String> inputs = new ArrayList<>(listed);
        for (String input : typed) {
            if (input.startsWith("@")) {
                inputs.add(input.substring(1));
            }
        }
        String input = LocalInputs.covering(Files.exists(target) ? target : folder, inputs);
        if (input == null) {
            return;
        }
        if (!Files.isDirectory(LocalInputs.pathOf(input))) {
            throw new UsageException("--html: " + name + " is an input; name another file, such as report.html");
        }
        String ownName = String.valueOf(target.getFileName());
        if (!ownName.startsWith("_") && !ownName.startsWith(".")) {
            throw new UsageException("--html: " + name + " is inside the input " + input
                    + ", where readers would take it for data; write it elsewhere, or start its name with _");
        }
    }

    private StorageException failure(IOException cause) {
        return new StorageException("cannot write " + name + " (" + cause + "). Check its folder and the disk", cause);
    }
}
