package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.Form;
import java.util.List;

/**
 * Some rows, as one {@link Column} for each field of a schema. A batch copies no array: one that you build shows your
 * arrays, and one from a scan is valid only as long as the scan says.
 */
public final class Batch {
    private final Schema schema;
    private final int rows;
    private final List<Column> columns;

    /** Wraps columns that are known to fit the schema. */
    Batch(Schema schema, int rows, List<ColumnData> data) {
        this.schema = schema;
        this.rows = rows;
        this.columns = Column.wrap(data, schema.fields());
    }

    /**
     * A batch of columns of one size, in the order of the schema's fields. Their classes and sizes are checked here,
     * and their contents when the batch is written.
     *
     * @throws UsageException if the columns do not fit the schema
     */
    public static Batch of(Schema schema, Column... columns) {
        return of(schema, List.of(columns));
    }

    /** The same as {@link #of(Schema, Column...)}. */
    public static Batch of(Schema schema, List<? extends Column> columns) {
        List<ColumnData> data = Column.unwrap(columns);
        int rows = data.isEmpty() ? 0 : data.get(0).size();
        checkMembers(schema.fields(), data, rows, "");
        return new Batch(schema, rows, data);
    }

    /** What the columns hold. */
    public Schema schema() {
        return schema;
    }

    /** The number of rows, which is the size of each column. */
    public int rows() {
        return rows;
    }

    /** The columns, in the order of the schema's fields. */
    public List<Column> columns() {
        return columns;
    }

    /** The column of the field at a position. */
    public Column column(int index) {
        return columns.get(index);
    }

    /** The column of the top-level field that has exactly this name; a {@link UsageException} if none does. */
    public Column column(String name) {
        return columns.get(schema.indexOf(name));
    }

    @Override
    public String toString() {
        return rows + " rows of " + schema;
    }

    List<ColumnData> data() {
        return Column.unwrap(columns);
    }

    private static void checkMembers(List<Field> fields, List<ColumnData> members, int size, String parent) {
        if (members.size() != fields.size()) {
            throw new UsageException((parent.isEmpty() ? "the schema" : "column " + parent) + " has " + fields.size()
                    + " fields, but " + members.size() + " columns are given; give one for each field");
        }
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            check(field.type(), members.get(i), size, parent.isEmpty() ? field.name() : parent + "." + field.name());
        }
    }

    private static void check(Type type, ColumnData data, int size, String path) {
        if (Form.of(data) != type.form()) {
            throw new UsageException("column " + path + " is " + type + ", but "
                    + Form.of(data).label() + " is given; give " + type.form().label());
        }
        if (data.size() != size) {
            throw new UsageException("column " + path + " has " + data.size() + " values, but the column beside it has "
                    + size + "; give each as many");
        }
        if (data.content() instanceof ColumnData.Structs struct) {
            checkMembers(type.fields(), struct.members(), size, path);
        } else if (data.content() instanceof ColumnData.Lists list) {
            checkMembers(
                    type.fields(), List.of(list.elements()), list.elements().size(), path);
        }
    }
}
