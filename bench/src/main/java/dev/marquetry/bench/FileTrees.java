package dev.marquetry.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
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
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (Path file : parquetFiles(root.toRealPath())) {
            try (FileChannel channel = FileChannel.open(file)) {
                while (channel.read(buffer) >= 0) {
                    buffer.clear();
                }
            }
        }
    }

    /** Returns text that changes whenever one of the tree's Parquet files does. */
    static String stamp(Path root) throws IOException {
        StringBuilder stamp = new StringBuilder();
        for (Path file : parquetFiles(root)) {
            stamp.append(List.of(file, Files.size(file), Files.getLastModifiedTime(file)));
        }
        return stamp.toString();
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
