package dev.marquetry.internal.partition;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SortOrder;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/** One level of partition folders: a column, or one of Iceberg's transforms of it, under a name. Immutable. */
public final class PartitionKey implements Serializable {
    private static final long serialVersionUID = 1;

    private static final String FORMS =
            "a column, year(COLUMN), month(COLUMN), day(COLUMN), hour(COLUMN), bucket(N,COLUMN) or truncate(N,COLUMN)";

    private final String folderName;
    private final Column column;
    private final Transform transform;
    private final String function;
    private final int size;
    private final String spec;

    /** {@code function} is empty for a plain column, and {@code size} is 0 where it takes none. */
    private PartitionKey(String folderName, Column column, String function, int size, String spec) {
        this.folderName = folderName;
        this.column = column;
        this.transform = switch (function) {
            case "" -> new Transform(List.of(), ValueText.of(column)::format);
            case "year" -> Periods.year(column);
            case "month" -> Periods.month(column);
            case "day" -> Periods.day(column);
            case "hour" -> Periods.hour(column);
            case "bucket" -> Buckets.of(size, column);
            default -> Truncation.of(size, column);
        };
        this.function = function;
        this.size = size;
        this.spec = spec;
    }

    /** A column under its own name, which is not checked: the key of folders that exist already. */
    public static PartitionKey of(Column column) {
        return new PartitionKey(column.name(), column, "", 0, ColumnNames.quote(column.path()));
    }

    /** Reads {@code c}, {@code month(c)}, {@code bucket(8,c)} and so on, each optionally after {@code name=}. */
    public static PartitionKey parse(String typed, Schema schema) {
        List<String> sides = ColumnNames.split(typed, '=');
        if (sides.size() > 2) {
            throw malformed(typed);
        }
        String expression = sides.get(sides.size() - 1);
        PartitionKey key = isCall(expression) ? parseCall(expression, schema) : of(column(expression, schema));
        String name = sides.size() == 1 ? key.folderName : String.join(".", ColumnNames.parse(sides.get(0)));
        key.checkName(name, schema);
        return name.equals(key.folderName)
                ? key
                : new PartitionKey(
                        name, key.column, key.function, key.size, ColumnNames.quote(List.of(name)) + "=" + key.spec);
    }

    /** What comes before the {@code =} in each folder's name, not escaped. */
    public String folderName() {
        return folderName;
    }

    public Column column() {
        return column;
    }

    public boolean isTransform() {
        return !function.isEmpty();
    }

    /** Whether readers get this very column back from the folders, so that it can leave the files. */
    public boolean replacesColumn() {
        return !isTransform() && column.path().equals(List.of(folderName));
    }

    /** The one spelling of this key, which {@link #parse} reads back: {@code m=month(ts)}. */
    public String spec() {
        return spec;
    }

    @Override
    public String toString() {
        return spec;
    }

    Transform transform() {
        return transform;
    }

    private static boolean isCall(String expression) {
        int open = expression.indexOf('(');
        return open >= 0 && expression.lastIndexOf('"', open) < 0 && expression.lastIndexOf('`', open) < 0;
    }

    private static PartitionKey parseCall(String call, Schema schema) {
        int open = call.indexOf('(');
        String function = call.substring(0, open).strip().toLowerCase(Locale.ROOT);
        boolean sized = function.equals("bucket") || function.equals("truncate");
        if (!call.endsWith(")")
                || !(sized || List.of("year", "month", "day", "hour").contains(function))) {
            throw malformed(call);
        }
        List<String> arguments = ColumnNames.split(call.substring(open + 1, call.length() - 1), ',');
        if (arguments.size() != (sized ? 2 : 1)) {
            throw malformed(call);
        }
        int size = sized ? size(arguments.get(0), call) : 0;
        Column column = column(arguments.get(arguments.size() - 1), schema);
        String name = column.name() + "_" + (function.equals("truncate") ? "trunc" : function);
        String spec = function + "(" + (sized ? size + "," : "") + ColumnNames.quote(column.path()) + ")";
        return new PartitionKey(name, column, function, size, spec);
    }

    private static int size(String typed, String call) {
        int size;
        try {
            size = Integer.parseInt(typed);
        } catch (NumberFormatException e) {
            size = 0;
        }
        if (size < 1) {
            throw Failure.usage(call + " must start with a whole number from 1 to " + Integer.MAX_VALUE
                    + ", as in bucket(16,id) or truncate(2,name)");
        }
        return size;
    }

    private static Column column(String typedName, Schema schema) {
        Column column = ColumnLookup.column(schema, typedName);
        if (column.maxRepetition() > 0) {
            throw Failure.usage("cannot partition by " + typedName
                    + ": a row can have any number of its values; choose a column outside any list or map");
        }
        if (column.order() == SortOrder.UNDEFINED) {
            throw Failure.usage("cannot partition by " + typedName + ": readers know no folder names for its type ("
                    + column.element().describe() + "); choose another column");
        }
        return column;
    }

    private void checkName(String name, Schema schema) {
        String refusal = "the folders of " + spec + " cannot be named \"" + name + "\": ";
        String remedy = "; give them another name, as in NAME=" + spec;
        if (name.isEmpty() || name.startsWith("_") || name.startsWith(".")) {
            throw Failure.usage(
                    refusal + "readers skip a name that is empty or starts with a dot or an underscore" + remedy);
        }
        if (!HiveNames.escapeKey(name).equals(name)) {
            throw Failure.usage(refusal + "that must be written " + HiveNames.escapeKey(name)
                    + ", which not all readers decode" + remedy);
        }
        if (name.equals(folderName) && replacesColumn()) {
            return;
        }
        for (Field field : schema.root().children()) {
            // Spark and DuckDB ignore the case of names.
            if (field.name().equalsIgnoreCase(name)) {
                throw Failure.usage(refusal + "they would hide the column " + ColumnNames.quote(field.path()) + remedy
                        + ", or leave that column out with --columns");
            }
        }
    }

    private static Failure malformed(String typed) {
        return Failure.usage(typed + " is not a partition key. Write " + FORMS
                + ", with NAME= before it to name the folders; put a column name with = or ( in double quotes");
    }

    private Object writeReplace() {
        return new Sent(folderName, column, function, size, spec);
    }

    private record Sent(String folderName, Column column, String function, int size, String spec)
            implements Serializable {
        private Object readResolve() {
            return new PartitionKey(folderName, column, function, size, spec);
        }
    }
}
