package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes files with parquet-java and DuckDB, and reads datasets into text. */
final class Samples {
    private Samples() {}

    /** Rows map names to values: a map for a group, a list for a repeated field. */
    static String write(Path file, String fields, Map<?, ?>... rows) {
        return write(file, fields, builder -> builder, List.of(rows));
    }

    static String write(
            Path file, String fields, UnaryOperator<ExampleParquetWriter.Builder> options, List<Map<?, ?>> rows) {
        MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try {
            Files.createDirectories(file.getParent());
            try (ParquetWriter<Group> writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                            .withType(type))
                    .build()) {
                for (Map<?, ?> row : rows) {
                    Group group = new SimpleGroup(type);
                    row.forEach((name, value) -> add(group, (String) name, value));
                    writer.write(group);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toString();
    }

    /** A file of one row, whose only column is {@code x}. */
    static String number(Path file, int x) {
        return write(file, "required int32 x;", Map.of("x", x));
    }

    private static void add(Group group, String name, Object value) {
        switch (value) {
            case List<?> items -> items.forEach(item -> add(group, name, item));
            case Map<?, ?> fields -> {
                Group child = group.addGroup(name);
                fields.forEach((field, inner) -> add(child, (String) field, inner));
            }
            case Integer number -> group.add(name, number);
            case Long number -> group.add(name, number);
            case Float number -> group.add(name, number);
            case Binary bytes -> group.add(name, bytes);
            case Double number -> group.add(name, number);
            default -> group.add(name, Binary.fromString((String) value));
        }
    }

    static void duckDb(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions=false; SET autoload_known_extensions=false");
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static <T> T with(Storage storage, long memory, int threads, Function<Resources, T> job) {
        try (Codecs codecs = new Codecs()) {
            return Workers.run(
                    threads,
                    workers -> job.apply(new Resources(storage, new Budget(memory), workers, codecs, Meter.SILENT)));
        }
    }

    /** A dataset with each column's entries in words: a value, or {@code null}; nested ones as {@code r:d:value}. */
    record Contents(Dataset dataset, Map<String, List<String>> columns) {
        List<String> column(String name) {
            return Objects.requireNonNull(columns.get(name), name);
        }

        List<String> fields() {
            return dataset.schema().elements().stream()
                    .skip(1)
                    .map(element -> element.name() + ": " + element.describe())
                    .toList();
        }
    }

    static Contents read(Object... inputs) {
        return read(
                DatasetRequest.of(Arrays.stream(inputs).map(Object::toString).toList()));
    }

    static Contents read(DatasetRequest request) {
        return with(
                new LocalStorage(), 64 << 20, 2, resources -> read(Dataset.open(request, resources), 1000, resources));
    }

    static Contents read(Dataset dataset, int stripeRows, Resources resources) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        dataset.schema().columns().forEach(column -> columns.put(column.name(), new ArrayList<>()));
        for (Stripe stripe : dataset.stripes(stripeRows, 2)) {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                for (Column column : dataset.schema().columns()) {
                    Shape shape = Shape.of(column);
                    Vector vector = new Vector(shape, 0, arena);
                    try (SharedDictionary dictionary = SharedDictionary.ofBytes(
                                    shape.width(), new AtomicLong(1 << 20), resources.budget());
                            ColumnReader values = reader.column(column.index(), dictionary, arena)) {
                        values.read((int) reader.rows() / 3, vector);
                        values.read((int) reader.rows() - vector.rows(), vector);
                        describe(column, vector, Objects.requireNonNull(columns.get(column.name())));
                    }
                }
            }
        }
        return new Contents(dataset, columns);
    }

    private static void describe(Column column, Vector vector, List<String> entries) {
        ValueText text = ValueText.of(column);
        for (int entry = 0, value = 0; entry < vector.entries(); entry++) {
            long repetition =
                    column.maxRepetition() == 0 ? 0 : vector.repetitions().get(entry);
            long definition =
                    column.maxDefinition() == 0 ? 0 : vector.definitions().get(entry);
            entries.add((column.path().size() > 1 ? repetition + ":" + definition + ":" : "")
                    + (definition == column.maxDefinition() ? text.format(Scalar.ofValue(vector, value++)) : "null"));
        }
    }
}
