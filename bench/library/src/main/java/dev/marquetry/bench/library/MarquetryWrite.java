package dev.marquetry.bench.library;

import dev.marquetry.Compression;
import dev.marquetry.Marquetry;
import dev.marquetry.Sink;
import dev.marquetry.SortKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code INPUT OUTPUT [KEYS]}: pushes batches into a sink, which sorts them if it has keys. */
final class MarquetryWrite {
    private MarquetryWrite() {}

    public static void main(String[] arguments) throws IOException {
        List<SortKey> keys = arguments.length > 2 ? SortKey.parse(arguments[2]) : List.of();
        Table.time(Path.of(arguments[0]), table -> {
            try (Sink sink = Marquetry.write()
                    .sortBy(keys)
                    .compression(Compression.SNAPPY)
                    .openSink(table.schema(), Path.of(arguments[1]))) {
                table.batches().forEach(sink::write);
                sink.commit();
            }
        });
    }
}
