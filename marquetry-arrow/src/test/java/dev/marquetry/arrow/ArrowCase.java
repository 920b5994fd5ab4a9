package dev.marquetry.arrow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder, DuckDB, and an allocator that fails the test if a buffer leaks. */
abstract class ArrowCase {
    @TempDir
    Path folder;

    BufferAllocator allocator;
    DuckDb duck;

    @BeforeEach
    void open() throws Exception {
        allocator = new RootAllocator();
        duck = new DuckDb();
    }

    @AfterEach
    void close() throws Exception {
        duck.close();
        allocator.close();
    }

    String at(String name) {
        return folder.resolve(name).toString();
    }

    ArrowFileReader arrowFile(Path file) throws IOException {
        return new ArrowFileReader(Files.newByteChannel(file), allocator);
    }

    /** Everything below a folder, hidden or not, in name order. */
    static List<Path> contents(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.skip(1).sorted().toList();
        }
    }
}
