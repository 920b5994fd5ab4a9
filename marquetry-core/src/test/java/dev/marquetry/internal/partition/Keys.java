package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A schema with a column of each kind, and blocks of its rows. */
public final class Keys {
    private static final LogicalType NONE = new LogicalType.None();

    public static final Schema SCHEMA = Schema.of(List.of(
            SchemaElement.group("root", null, 26),
            leaf("k", PhysicalType.BYTE_ARRAY, 0, new LogicalType.Text()),
            leaf("int", PhysicalType.INT32, 0, NONE),
            leaf("long", PhysicalType.INT64, 0, NONE),
            leaf("uint", PhysicalType.INT32, 0, new LogicalType.Int(32, false)),
            leaf("ulong", PhysicalType.INT64, 0, new LogicalType.Int(64, false)),
            leaf("flag", PhysicalType.BOOLEAN, 0, NONE),
            leaf("double", PhysicalType.DOUBLE, 0, NONE),
            leaf("price", PhysicalType.INT32, 0, new LogicalType.Decimal(9, 2)),
            leaf("wide", PhysicalType.FIXED_LEN_BYTE_ARRAY, 16, new LogicalType.Decimal(38, 2)),
            leaf("loose", PhysicalType.BYTE_ARRAY, 0, new LogicalType.Decimal(38, 2)),
            leaf("date", PhysicalType.INT32, 0, new LogicalType.Date()),
            leaf("time", PhysicalType.INT32, 0, new LogicalType.Time(Unit.MILLIS, false)),
            leaf("ms", PhysicalType.INT64, 0, new LogicalType.Timestamp(Unit.MILLIS, false)),
            leaf("us", PhysicalType.INT64, 0, new LogicalType.Timestamp(Unit.MICROS, true)),
            leaf("ns", PhysicalType.INT64, 0, new LogicalType.Timestamp(Unit.NANOS, true)),
            leaf("int96", PhysicalType.INT96, 0, NONE),
            leaf("uuid", PhysicalType.FIXED_LEN_BYTE_ARRAY, 16, new LogicalType.Uuid()),
            leaf("bytes", PhysicalType.BYTE_ARRAY, 0, NONE),
            leaf("shape", PhysicalType.BYTE_ARRAY, 0, new LogicalType.Geometry()),
            leaf("_id", PhysicalType.INT32, 0, NONE),
            leaf("a=b", PhysicalType.INT32, 0, NONE),
            leaf("f(x)", PhysicalType.INT32, 0, NONE),
            leaf("Date_Year", PhysicalType.INT32, 0, NONE),
            leaf("ship mode", PhysicalType.INT32, 0, NONE),
            SchemaElement.group("user", Repetition.OPTIONAL, 1),
            leaf("born", PhysicalType.INT32, 0, new LogicalType.Date()),
            SchemaElement.group("visits", Repetition.REPEATED, 1),
            leaf("page", PhysicalType.INT32, 0, NONE)));

    private Keys() {}

    public static Arena arena() {
        return new Budget(1 << 28).open();
    }

    static Partitioner partitioner(String... keys) {
        return new Partitioner(parse(keys), 100_000, false);
    }

    static List<PartitionKey> parse(String... keys) {
        return Arrays.stream(keys).map(key -> PartitionKey.parse(key, SCHEMA)).toList();
    }

    /** The path of each row, given as the text of a single key's column. */
    static List<String> paths(Partitioner partitioner, @Nullable String... texts) {
        Column column = SCHEMA.column(partitioner.inputs().get(0));
        List<@Nullable Scalar> values = new ArrayList<>();
        for (String text : texts) {
            values.add(text == null ? null : ValueText.of(column).parse(text));
        }
        return pathsOf(partitioner, values);
    }

    static List<String> pathsOf(Partitioner partitioner, List<? extends @Nullable Scalar> values) {
        Vector vector = new Vector(Shape.of(SCHEMA.column(partitioner.inputs().get(0))), 0, arena());
        for (Scalar value : values) {
            Scalar.appendRows(value, 1, vector);
        }
        Vector numbers = partitioner.compute(List.of(vector), values.size(), arena());
        return IntStream.range(0, values.size())
                .mapToObj(row -> partitioner.path((int) numbers.integers().get(row)))
                .toList();
    }

    private static SchemaElement leaf(String name, PhysicalType type, int length, LogicalType meaning) {
        Annotation annotation = new Annotation(new byte[0], meaning);
        return new SchemaElement(type, length, Repetition.OPTIONAL, name, null, null, null, null, null, annotation);
    }
}
