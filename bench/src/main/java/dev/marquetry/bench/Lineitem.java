package dev.marquetry.bench;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Locale;
import org.duckdb.DuckDBAppender;

/** Generates TPC-H's {@code lineitem} table and has DuckDB write it with its default options. */
final class Lineitem {
    /** Amounts are staged as hundredths and dates as days, which spares an object for each value. */
    private static final String STAGING = """
            CREATE TABLE lineitem (
                l_orderkey BIGINT, l_partkey BIGINT, l_suppkey BIGINT, l_linenumber BIGINT,
                l_quantity BIGINT, l_extendedprice BIGINT, l_discount BIGINT, l_tax BIGINT,
                l_returnflag VARCHAR, l_linestatus VARCHAR,
                l_shipdate INTEGER, l_commitdate INTEGER, l_receiptdate INTEGER,
                l_shipinstruct VARCHAR, l_shipmode VARCHAR, l_comment VARCHAR);
            CREATE MACRO amount(hundredths) AS (hundredths::DECIMAL(15, 0) * 0.01)::DECIMAL(15, 2);
            CREATE MACRO epoch_day(days) AS DATE '1970-01-01' + days;
            """;

    private static final String TYPED_ROWS = """
            SELECT * REPLACE (
                amount(l_quantity) AS l_quantity, amount(l_extendedprice) AS l_extendedprice,
                amount(l_discount) AS l_discount, amount(l_tax) AS l_tax,
                epoch_day(l_shipdate) AS l_shipdate, epoch_day(l_commitdate) AS l_commitdate,
                epoch_day(l_receiptdate) AS l_receiptdate)
            FROM lineitem
            """;

    private Lineitem() {}

    /** Writes the table at {@code scale}, or only its first {@code maxRows} rows. */
    static void write(int scale, long maxRows, Path file, Path scratch) throws SQLException {
        try (DuckDb database = DuckDb.onDisk(scratch)) {
            load(scale, maxRows, database);
            database.execute(DuckDb.copy(TYPED_ROWS, file));
        }
    }

    /** Writes scale 1 as a new folder of {@code count} files of nearly equal size, whose name order is row order. */
    static void writeInPieces(int count, Path folder, Path scratch) throws IOException, SQLException {
        Files.createDirectory(folder);
        try (DuckDb database = DuckDb.onDisk(scratch)) {
            long rows = load(1, Long.MAX_VALUE, database);
            for (int piece = 0; piece < count; piece++) {
                String range = "WHERE rowid >= " + rows * piece / count + " AND rowid < " + rows * (piece + 1) / count;
                Path file = folder.resolve(String.format(Locale.ROOT, "part-%05d.parquet", piece));
                database.execute(DuckDb.copy(TYPED_ROWS + range, file));
            }
        }
    }

    private static long load(int scale, long maxRows, DuckDb database) throws SQLException {
        database.execute(STAGING);
        long rows = 0;
        try (DuckDBAppender appender = database.appender("lineitem")) {
            Iterator<LineItem> items = new LineItemGenerator(scale, 1, 1).iterator();
            for (; rows < maxRows && items.hasNext(); rows++) {
                append(items.next(), appender);
            }
        }
        return rows;
    }

    private static void append(LineItem item, DuckDBAppender appender) throws SQLException {
        appender.beginRow()
                .append(item.orderKey())
                .append(item.partKey())
                .append(item.supplierKey())
                .append((long) item.lineNumber())
                .append(item.quantity() * 100)
                .append(item.extendedPriceInCents())
                .append(item.discountPercent())
                .append(item.taxPercent())
                .append(item.returnFlag())
                .append(item.status())
                .append(item.shipDate())
                .append(item.commitDate())
                .append(item.receiptDate())
                .append(item.shipInstructions())
                .append(item.shipMode())
                .append(item.comment())
                .endRow();
    }
}
