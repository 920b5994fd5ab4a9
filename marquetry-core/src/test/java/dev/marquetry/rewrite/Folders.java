package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;

import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes and reads datasets whose rows are told apart by a column {@code id}, without the code under test. */
final class Folders {
    private Folders() {}

    /** The rows with ids from {@code from} up to {@code to}. */
    static Table ids(int from, int to) {
        return Table.flat(
                "required int32 id; optional binary note (STRING);",
                to - from,
                row -> int32(from + row),
                row -> text("note " + (from + row)));
    }

    /** A row for each value of a text column {@code k}, with ids that count up. */
    static Table keyed(int firstId, String... keys) {
        return Table.flat(
                "optional binary k (STRING); required int32 id;",
                keys.length,
                row -> keys[row] == null ? null : text(keys[row]),
                row -> int32(firstId + row));
    }

    static Path write(Table table, Path file) {
        return write(table, Layout.DEFAULT, file);
    }

    static Path write(Table table, Layout layout, Path file) {
        var _ = file.getParent().toFile().mkdirs();
        return ParquetJava.write(table, layout, file);
    }

    /** The relative path of every file below a folder, hidden or not, in name order. */
    static List<String> files(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A hash of each file's bytes. */
    static Map<String, Integer> contents(Path folder) {
        Map<String, Integer> hashes = new TreeMap<>();
        files(folder).forEach(file -> hashes.put(file, Arrays.hashCode(ParquetJava.bytesOf(folder.resolve(file)))));
        return hashes;
    }

    static List<Integer> ids(Path file) {
        Table table = ParquetJava.read(file);
        return table.columns().get(table.schema().getFieldIndex("id")).stream()
                .map(row -> (int) Plain.signed(row.get(0).value()))
                .toList();
    }

    /** The ids in each folder's Parquet files, in name order. */
    static Map<String, List<Integer>> idsByPartition(Path folder) {
        Map<String, List<Integer>> partitions = new TreeMap<>();
        for (String file : files(folder)) {
            if (file.endsWith(".parquet")) {
                partitions
                        .computeIfAbsent(
                                file.substring(0, Math.max(0, file.lastIndexOf('/'))), path -> new ArrayList<>())
                        .addAll(ids(folder.resolve(file)));
            }
        }
        return partitions;
    }

    static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    static List<Long> rowGroupRows(Path file) {
        return ParquetJava.footer(file).row_groups.stream()
                .map(rowGroup -> rowGroup.num_rows)
                .toList();
    }
}
