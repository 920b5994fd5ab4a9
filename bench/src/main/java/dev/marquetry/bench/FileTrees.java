package dev.marquetry.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Treats a file, or a folder with all that is in it, as one thing. A missing path is an empty tree. */
final class FileTrees {
    private FileTrees() {}

    static List<Path> parquetFiles(Path root) throws IOException {
        return childrenFirst(root).stream()
                .filter(path -> path.toString().endsWith(".parquet") && Files.isRegularFile(path))
                .toList();
    }

    static long parquetBytes(Path root) throws IOException {
        long bytes = 0;
        for (Path file : parquetFiles(root)) {
            bytes += Files.size(file);
        }
        return bytes;
    }

    /** Returns the pattern by which DuckDB and Polars find the tree's Parquet files. */
    static String glob(Path root) {
        return Files.isDirectory(root) ? root + "/**/*.parquet" : root.toString();
    }

    static void readIntoPageCache(Path root) throws IOException {
        for (Path file : parquetFiles(root.toRealPath())) {
            Files.copy(file, OutputStream.nullOutputStream());
        }
    }

    static void delete(Path root) throws IOException {
        for (Path path : childrenFirst(root)) {
            Files.deleteIfExists(path);
        }
    }

    private static List<Path> childrenFirst(Path root) throws IOException {
        if (Files.notExists(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
