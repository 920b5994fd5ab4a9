package dev.marquetry.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The answers to queries about an input, kept between runs: working out its right order takes as long as a peer's sort.
 * An answer is filed under the query's text and the input's stamp, so a change to either has it worked out again.
 */
record Answers(Path folder, String stamp) {
    interface Query {
        Map<String, String> run() throws SQLException;
    }

    Map<String, String> recall(String text, Query query) throws SQLException {
        Path file = folder.resolve(
                UUID.nameUUIDFromBytes((stamp + text).getBytes(UTF_8)).toString());
        try {
            if (Files.notExists(file)) {
                write(query.run(), file);
            }
            return read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Names and values take a line each. The file takes its name only once it is whole. */
    private void write(Map<String, String> row, Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        row.forEach((name, value) -> lines.addAll(List.of(name, value)));
        Path unfinished = Files.write(Files.createTempFile(Files.createDirectories(folder), null, null), lines);
        Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static Map<String, String> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Map<String, String> row = new LinkedHashMap<>();
        for (int line = 0; line < lines.size(); line += 2) {
            row.put(lines.get(line), lines.get(line + 1));
        }
        return row;
    }
}
