package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes once over a footer and keeps nothing of it, for callers that sum up thousands. A {@link Footer} would pass
 * over every chunk twice, and build objects for each. Failures do not name the file.
 */
public final class FooterOutline {
    /** Is told of a footer's parts, in the order of these methods. */
    public interface Visitor {
        void schema(Schema schema);

        /** The outline is valid only during the call. */
        void chunk(int column, ChunkOutline chunk);

        /** Follows the chunks of each row group. */
        void rowGroup(long rows, List<SortingColumn> order);

        /** The footer's {@code created_by}, if it has one. */
        default void writer(String createdBy) {}

        /** The one footer key whose value is wanted, or null for all. */
        default @Nullable String onlyKey() {
            return null;
        }

        /** Comes last. {@code openBytes} is about what a {@link Footer} of this file takes of its arena. */
        void end(List<KeyValue> keyValues, long openBytes);
    }

    private final ThriftReader in;
    private final ChunkOutline chunk;
    private final int columnCount;
    private final Visitor visitor;
    private long totalRows;

    private FooterOutline(ThriftReader in, byte[] footer, Schema schema, Visitor visitor) {
        this.in = in;
        this.chunk = new ChunkOutline(in, footer, schema.columns().size());
        this.columnCount = schema.columns().size();
        this.visitor = visitor;
    }

    public static void visit(InputFile file, Arena arena, SchemaCache schemas, Visitor visitor) {
        ByteSource source = FooterBytes.read(file, arena);
        Schema schema = findSchema(new ThriftReader(source), schemas);
        visitor.schema(schema);
        ThriftReader in = new ThriftReader(source);
        List<KeyValue> keyValues = List.of();
        int rowGroups = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.FileMetaData.ROW_GROUPS -> {
                    refuseRepeated(rowGroups >= 0);
                    rowGroups = new FooterOutline(in, source.array(), schema, visitor).readRowGroups();
                }
                case Tags.FileMetaData.SCHEMA ->
                    refuseRepeated(!schemas.read(in).equals(schema));
                case Tags.FileMetaData.KEY_VALUES -> keyValues = KeyValue.readList(in, visitor.onlyKey());
                case Tags.FileMetaData.CREATED_BY ->
                    visitor.writer(new String(in.readBinary(), StandardCharsets.UTF_8));
                case Tags.FileMetaData.ENCRYPTION_ALGORITHM -> throw FooterBytes.encrypted();
                default -> in.skip(tag);
            }
        }
        if (rowGroups < 0) {
            throw Failure.corrupt("the footer lacks the list of row groups");
        }
        visitor.end(
                keyValues,
                source.array().length + Integer.BYTES * (schema.columns().size() + 5L) * rowGroups);
    }

    /** Writers put the schema first, but nothing obliges them to. */
    private static Schema findSchema(ThriftReader in, SchemaCache schemas) {
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == Tags.FileMetaData.SCHEMA) {
                return schemas.read(in);
            }
            in.skip(tag);
        }
        throw Failure.corrupt("the footer lacks the schema");
    }

    /** A {@link Footer} would take the later one, and so see other rows than were planned on. */
    private static void refuseRepeated(boolean repeated) {
        if (repeated) {
            throw Failure.corrupt("the footer has two schemas, or two lists of row groups");
        }
    }

    private int readRowGroups() {
        int count = in.readListSize();
        for (int rowGroup = 0; rowGroup < count; rowGroup++) {
            readRowGroup(rowGroup);
        }
        return count;
    }

    private void readRowGroup(int rowGroup) {
        long rows = -1;
        long fewestValues = -1;
        List<SortingColumn> order = List.of();
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.RowGroup.COLUMNS -> fewestValues = readChunks(rowGroup);
                case Tags.RowGroup.NUM_ROWS -> rows = in.readLong();
                case Tags.RowGroup.SORTING_COLUMNS -> order = SortingColumn.readList(in, columnCount);
                default -> in.skip(tag);
            }
        }
        totalRows += rows;
        if (rows < 0 || totalRows < 0 || rows > fewestValues) {
            throw Failure.corrupt(
                    "row group " + rowGroup + " declares " + rows + " rows, which its chunks cannot hold");
        }
        visitor.rowGroup(rows, order);
    }

    /** Returns the fewest values that one of them has. */
    private long readChunks(int rowGroup) {
        int count = in.readListSize();
        if (count != columnCount) {
            throw Failure.corrupt(
                    "row group " + rowGroup + " has " + count + " columns, and the schema " + columnCount);
        }
        long fewest = Long.MAX_VALUE;
        for (int column = 0; column < count; column++) {
            chunk.read(column);
            fewest = Math.min(fewest, chunk.valueCount());
            visitor.chunk(column, chunk);
        }
        return fewest;
    }
}
