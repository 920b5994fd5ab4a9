package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The footer of one file. Opening it parses the schema and notes where everything else is; chunks and keys are parsed
 * each time that they are asked for. Its bytes live in the arena that it was read into, so it is valid until that
 * closes, while what it returns stays valid. Thread-safe. Failures do not name the file, which the caller knows.
 */
public final class Footer {
    /** The bytes at a file's end that are asked for first. They hold most footers, so remote storage is asked once. */
    public static final int FIRST_READ = 64 * 1024 - Arena.PADDING;

    private final ByteSource source;
    private final long fileLength;
    private final Schema schema;
    private final RowGroupTable rowGroups;
    private final WriterVersion writer;
    private final int keyValuesPosition;
    private final int @Nullable [] columnOrders;

    private Footer(InputFile file, Arena arena, SchemaCache schemas) {
        source = FooterBytes.read(file, arena);
        fileLength = file.length();
        ThriftReader in = new ThriftReader(source);
        Schema readSchema = null;
        RowGroupTable table = null;
        String createdBy = "";
        int keys = -1;
        int orders = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.FileMetaData.SCHEMA -> readSchema = schemas.read(in);
                case Tags.FileMetaData.ROW_GROUPS -> table = new RowGroupTable(in, arena);
                case Tags.FileMetaData.KEY_VALUES -> keys = skipList(in);
                case Tags.FileMetaData.CREATED_BY -> createdBy = new String(in.readBinary(), StandardCharsets.UTF_8);
                case Tags.FileMetaData.COLUMN_ORDERS -> orders = skipList(in);
                case Tags.FileMetaData.ENCRYPTION_ALGORITHM -> throw FooterBytes.encrypted();
                default -> in.skip(tag);
            }
        }
        if (readSchema == null || table == null) {
            throw Failure.corrupt("the footer lacks the schema or the list of row groups");
        }
        schema = readSchema;
        rowGroups = table;
        writer = new WriterVersion(createdBy);
        keyValuesPosition = keys;
        columnOrders = orders < 0
                ? null
                : readColumnOrders(readerAt(orders), schema.columns().size(), arena);
        checkRowGroups();
    }

    public static Footer read(InputFile file, Arena arena) {
        return read(file, arena, new SchemaCache());
    }

    /** Reads a footer that shares its schema with earlier ones that stored the same bytes. */
    public static Footer read(InputFile file, Arena arena, SchemaCache schemas) {
        return new Footer(file, arena, schemas);
    }

    public Schema schema() {
        return schema;
    }

    public WriterVersion writer() {
        return writer;
    }

    public List<KeyValue> keyValues() {
        return keyValuesPosition < 0 ? List.of() : KeyValue.readList(readerAt(keyValuesPosition));
    }

    public int rowGroupCount() {
        return rowGroups.count();
    }

    /** The sum over the row groups, because some writers leave the file's own count at 0. */
    public long rowCount() {
        return rowGroups.totalRows();
    }

    public long rowCount(int rowGroup) {
        return rowGroups.rowCount(rowGroup);
    }

    /** Parses and checks one chunk's metadata. A failure names the row group and the column. */
    public ChunkMetadata chunk(int rowGroup, int column) {
        Column leaf = schema.column(column);
        ThriftReader in = readerAt(rowGroups.chunkPosition(rowGroup, column));
        try {
            return new ChunkParser(in, boundRules(column), fileLength).parse(leaf, rowCount(rowGroup));
        } catch (Failure failure) {
            throw failure.at("row group " + rowGroup + ", column " + leaf.name());
        }
    }

    /** What a column's index says of one page, under the rules that apply to the statistics of its chunks. */
    public Statistics pageStatistics(int column, ColumnIndex index, int page) {
        BoundRules rules = boundRules(column);
        Statistics stored = new Statistics(
                index.min(page), index.max(page), false, false, index.nullCount(page), index.nanCount(page));
        return rules.trustsBounds() && !index.nullPage(page) ? rules.check(stored) : stored.withoutBounds();
    }

    /** The order that a row group claims, up to the first key that names no column. */
    public List<SortingColumn> sortingColumns(int rowGroup) {
        int position = rowGroups.sortingPosition(rowGroup);
        return position < 0
                ? List.of()
                : SortingColumn.readList(readerAt(position), schema.columns().size());
    }

    private BoundRules boundRules(int column) {
        return new BoundRules(
                schema.column(column), columnOrders == null ? BoundRules.UNDECLARED : columnOrders[column], writer);
    }

    /** A summary file shows itself in every chunk, so the first is enough to refuse one before any work starts. */
    private void checkRowGroups() {
        int columnCount = schema.columns().size();
        if (rowGroups.count() == 0) {
            return;
        }
        if (rowGroups.columnCount() != columnCount) {
            throw Failure.corrupt(
                    "the row groups have " + rowGroups.columnCount() + " columns, and the schema " + columnCount);
        }
        if (columnCount > 0) {
            ThriftReader in = readerAt(rowGroups.chunkPosition(0, 0));
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                ChunkParser.refuseOrSkip(tag, in);
            }
        }
    }

    private ThriftReader readerAt(int position) {
        return new ThriftReader(source.array(), position, source.position() + source.remaining() - position);
    }

    /** A list that does not have one order for each column declares nothing. */
    private static int @Nullable [] readColumnOrders(ThriftReader in, int columnCount, Arena arena) {
        if (in.readListSize() != columnCount) {
            return null;
        }
        int[] orders = arena.ints(columnCount);
        for (int column = 0; column < columnCount; column++) {
            orders[column] = in.readUnionTag();
        }
        return orders;
    }

    /** Returns where the list started. */
    private static int skipList(ThriftReader in) {
        int start = in.position();
        in.skip(Tags.LIST);
        return start;
    }
}
