package dev.marquetry.internal.dataset;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.parquet.column.ParquetProperties.WriterVersion;

/** Random filters over random files give DuckDB's rows. It judges a copy in memory, where bounds cannot hide a NaN. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class FilterPropertyTest {
    private static final int FILTERS = 60;
    private static final List<String> NUMBERS = split("0|1|-1|7|20|33|-20|1.5|-0.5|7.00|19.999|127|128|300"
            + "|2147483648|4294967295|4294967296|-9223372036854775809|18446744073709551615|18446744073709551616");
    private static final List<String> INTEGERS = with(NUMBERS, "'7'|'1.5'|' 20'");

    /** Beside a double, DuckDB rounds integers above 2^53, so doubles meet only small ones. */
    private static final List<String> SMALL = with(INTEGERS, "1e1|2.5e0|-2e1");

    private static final List<String> DECIMALS =
            split("0|1|-1|0.25|1.750|1.751|-2.5|-2.501|7|99999999999|'1.75'|'1.746'|'-2.495'");
    private static final List<String> FLOATS =
            split("0|-0.0|0.1|1e-1|0.3|0.7|-0.7|1|2.5|16777217|1e300|'0.1'|'NaN'|'inf'|'-inf'|'-0.0'");
    private static final List<String> TEXTS = split("''|'v1'|'v10'|'v2'|'v33'|'v-3'|'v'|'w'|'it''s'|'é'|'V1'");
    private static final List<String> MOMENTS =
            split("DATE '1970-01-01'|DATE '1970-01-04'|date '1969-12-30'|'1970-01-03'"
                    + "|'1970-01-02 06:00:00'|TIMESTAMP '1970-01-02 06:00:00'|TIMESTAMP '1970-01-02 06:00:00.000001'"
                    + "|TIMESTAMP '1969-12-30 23:59:59.9999'|TIMESTAMP '1970-01-05'|'1970-01-02T12:00:00'");

    private Path folder;

    @BeforeTry
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("filter");
    }

    @AfterTry
    void deleteFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    @Property(tries = 3, seed = "1")
    void indexedFilesWithDriftingSchemasInFolders(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        int id = 0;
        for (String partition : List.of("k=1/c=v1", "k=1/c=v2", "k=7/c=v1", "k=20/c=__HIVE_DEFAULT_PARTITION__")) {
            writeIndexed(folder.resolve(partition + "/a.parquet"), id++, random);
            writeIndexed(folder.resolve(partition + "/b.parquet"), id++, random);
        }
        check(
                random,
                "hive_partitioning=true, union_by_name=true",
                Map.ofEntries(
                        entry("id", split("0|5|99|100|700|10000|10450|20100|30001")),
                        entry("k", INTEGERS),
                        entry("c", TEXTS),
                        entry("i", SMALL),
                        entry("u", INTEGERS),
                        entry("f", FLOATS),
                        entry("dec", DECIMALS),
                        entry("s", TEXTS),
                        entry("ts", MOMENTS),
                        entry("late", INTEGERS),
                        entry("g", List.of()),
                        entry("g.x", INTEGERS),
                        entry("l", List.of())));
    }

    @Property(tries = 2, seed = "2")
    void filesOfEveryTypeThatDuckDbWrote(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        record Typed(String sql, List<String> literals) {}
        Map<String, Typed> columns = new TreeMap<>(Map.ofEntries(
                entry("b", new Typed("# > 9", split("TRUE|FALSE|'true'"))),
                entry("tiny", new Typed("#::TINYINT", SMALL)),
                entry("u32", new Typed("(CASE WHEN # < 0 THEN 4294967296 + # ELSE # END)::UINTEGER", INTEGERS)),
                entry(
                        "u64",
                        new Typed("(CASE WHEN # < 0 THEN 18446744073709551616 + # ELSE # END)::UBIGINT", INTEGERS)),
                entry("d9", new Typed("(# / 4)::DECIMAL(9,2)", DECIMALS)),
                entry("d30", new Typed("(# / 4)::DECIMAL(30,2)", DECIMALS)),
                entry(
                        "f",
                        new Typed(
                                "(CASE # WHEN 5 THEN 'NaN'::DOUBLE WHEN 6 THEN '-0.0' ELSE # / 10 END)::FLOAT",
                                FLOATS)),
                entry("d", new Typed("CASE # WHEN 5 THEN 'NaN'::DOUBLE WHEN 6 THEN '-inf' ELSE # / 10 END", FLOATS)),
                entry(
                        "s",
                        new Typed(
                                "CASE # WHEN 0 THEN '' WHEN 4 THEN 'it''s' WHEN 5 THEN 'é' ELSE 'v' || # END", TEXTS)),
                entry("bytes", new Typed("('v' || #)::BLOB", split("'v1'|'v\\x32'|'\\xFF'|''"))),
                entry(
                        "uid",
                        new Typed(
                                "md5(#::TEXT)::UUID",
                                split(
                                        "'c4ca4238-a0b9-2382-0dcc-509a6f75849b'|'70000000-0000-0000-0000-000000000000'"))),
                entry("dt", new Typed("DATE '1970-01-01' + #", MOMENTS)),
                entry("us", new Typed("make_timestamp(# * 21600000000)", MOMENTS)),
                entry("ns", new Typed("make_timestamp(# * 21600000000)::TIMESTAMP_NS", MOMENTS)),
                entry(
                        "t",
                        new Typed(
                                "TIME '12:00' + to_minutes(#)", split("'12:07:00'|TIME '12:00:00'|TIME '11:59:00.5'"))),
                entry("l", new Typed("range(# % 4)", List.of()))));
        StringBuilder select = new StringBuilder("SELECT range AS id");
        Map<String, List<String>> literals = new HashMap<>();
        columns.forEach((name, typed) -> {
            String draw = "hash(range // " + (random.nextBoolean() ? 1 : 700) + " + " + random.nextInt(1 << 20) + ")";
            String number = "(CASE WHEN " + draw + " % 9 > 0 THEN (" + draw + " % 61)::INT - 20 END)";
            select.append(", ")
                    .append(typed.sql.replace("#", number))
                    .append(" AS ")
                    .append(name);
            literals.put(name, typed.literals);
        });
        Samples.duckDb("COPY (" + select + " FROM range(3000)) TO " + DuckDb.literal(folder.resolve("a.parquet"))
                + " (ROW_GROUP_SIZE 2048)");
        check(random, "hive_partitioning=false", literals);
    }

    /** Pages outlast windows, indexes take from 1 to 15 bits or give way to PLAIN, and the tested columns are kept. */
    @Property(tries = 1, seed = "3")
    void longPagesOfEveryIndexWidth(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        StringBuilder select = new StringBuilder("SELECT range AS id");
        Map<String, List<String>> literals = new TreeMap<>();
        for (int distinct : List.of(2, 3, 7, 16, 60, 200, 5000, 20_000, 1_000_000)) {
            for (String type : List.of("n", "s")) {
                int nulls = List.of(0, 0, 5, 90).get(random.nextInt(4));
                String run = "CASE WHEN range % 5000 < 700 THEN range // 90 ELSE range END";
                String draw = "hash(" + run + " + " + random.nextInt(1 << 20) + ")";
                select.append(", CASE WHEN %1$s %% 101 >= %2$d THEN (%1$s %% %3$d)::%4$s END AS %5$s%3$d"
                        .formatted(draw, nulls, distinct, type.equals("n") ? "INT" : "TEXT", type));
                literals.put(type + distinct, split("'0'|'1'|'" + distinct / 20 + "'|'" + distinct / 2 + "'"));
            }
        }
        Path file = folder.resolve("a.parquet");
        Samples.duckDb("COPY (" + select + " FROM range(40000)) TO " + DuckDb.literal(file)
                + " (DICTIONARY_SIZE_LIMIT 25000)");
        List<String> shown = List.of("id", "n1000000", "s5000");
        Samples.Contents all = Samples.read(new DatasetRequest(List.of(file.toString()), shown, null, null));
        try (DuckDb duck = new DuckDb()) {
            RandomFilter filters = new RandomFilter(random, literals);
            for (int i = 0; i < 2 * FILTERS; i++) {
                String filter = filters.next(random.nextInt(4));
                List<String> ids =
                        duck.query("SELECT id FROM " + DuckDb.literal(file) + " WHERE " + filter + " ORDER BY id");
                Samples.Contents found =
                        Samples.read(new DatasetRequest(List.of(file.toString()), shown, filter, null));
                for (String column : shown) {
                    List<String> values = all.column(column);
                    List<String> expected = ids.stream()
                            .map(id -> values.get(Integer.parseInt(id)))
                            .toList();
                    assertThat(found.column(column).equals(expected))
                            .as("%s where %s", column, filter)
                            .isTrue();
                }
            }
        }
    }

    /** Every other file has narrower types, and lacks a column. Values come in runs, so that pages can be skipped. */
    private static void writeIndexed(Path file, int number, Random random) {
        boolean old = number % 2 == 0;
        String fields = "required int64 id; optional binary s (STRING); optional int64 ts (TIMESTAMP(MILLIS,false));"
                + " optional group g { optional int32 x; } optional group l (LIST) { repeated group list { optional int32 element; } }"
                + (old
                        ? " optional int32 i; optional int32 u (INTEGER(32,false)); optional float f; optional int32 dec (DECIMAL(6,2));"
                        : " optional int64 i; optional int64 u (INTEGER(64,false)); optional double f; optional int64 dec (DECIMAL(12,3)); optional int32 late;");
        List<Map<?, ?>> rows = new ArrayList<>();
        int[] draws = new int[9];
        int run = List.of(1, 30, 200, 200).get(random.nextInt(4));
        for (int row = 0; row < 800; row++) {
            for (int i = 0; i < draws.length; i++) {
                draws[i] = random.nextInt(run) == 0 ? random.nextInt(61) - 20 : draws[i];
            }
            double real = draws[5] % 11 == 5 ? Double.NaN : draws[5] == 6 ? -0.0 : draws[5] / 10.0;
            List<Map.Entry<String, Object>> values = List.of(
                    entry("s", "v" + draws[0]),
                    entry("ts", draws[1] * 21_600_000L),
                    entry("g", draws[2] % 5 == 0 ? Map.of() : Map.of("x", draws[2])),
                    entry("i", old ? (Object) draws[3] : (Object) (long) draws[3]),
                    entry("u", old ? (Object) draws[4] : (Object) (long) draws[4]),
                    entry("f", old ? (Object) (float) real : (Object) real),
                    entry("dec", old ? (Object) (draws[6] * 25) : (Object) (draws[6] * 250L)),
                    entry("l", Map.of("list", Collections.nCopies(row % 3, Map.of("element", row)))),
                    entry("late", draws[8]));
            Map<String, Object> record = new HashMap<>(Map.of("id", number * 10_000L + row));
            for (int i = 0; i < values.size() - (old ? 1 : 0); i++) {
                if (draws[i] % 9 != 4) {
                    record.put(values.get(i).getKey(), values.get(i).getValue());
                }
            }
            rows.add(record);
        }
        Samples.write(
                file,
                fields,
                builder -> builder.withRowGroupRowCountLimit(600)
                        .withPageRowCountLimit(50)
                        .withMinRowCountForPageSizeCheck(10 + random.nextInt(60))
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(1024)
                        .withDictionaryEncoding(random.nextInt(3) == 0)
                        .withWriterVersion(
                                random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0),
                rows);
    }

    private void check(Random random, String options, Map<String, List<String>> literals) throws SQLException {
        List<String> inputs = List.of(folder.toString());
        List<String> shown = List.of("id", "s", "l");
        Map<String, String> all = new HashMap<>();
        rows(Samples.read(new DatasetRequest(inputs, shown, null, null)))
                .forEach(row -> all.put(row.split(" ", 2)[0], row));
        try (DuckDb duck = new DuckDb()) {
            duck.execute("CREATE TABLE t AS FROM read_parquet(" + DuckDb.literal(folder.resolve("**/*.parquet")) + ", "
                    + options + ")");
            RandomFilter filters = new RandomFilter(random, literals);
            for (int i = 0; i < FILTERS; i++) {
                String filter = filters.next(random.nextInt(4));
                List<String> expected = duck.query("SELECT id FROM t WHERE " + filter + " ORDER BY id").stream()
                        .map(all::get)
                        .toList();
                List<String> found = rows(Samples.read(new DatasetRequest(inputs, shown, filter, null)));
                assertThat(found.size()).as(filter).isEqualTo(expected.size());
                assertThat(found).as(filter).isEqualTo(expected);
            }
        }
    }

    /** Each row's id, text and list entries. */
    private static List<String> rows(Samples.Contents contents) {
        List<String> rows = new ArrayList<>();
        for (String entry : contents.column("l.list.element")) {
            int row = rows.size();
            if (entry.startsWith("0:")) {
                rows.add(contents.column("id").get(row) + " "
                        + contents.column("s").get(row) + " " + entry);
            } else {
                rows.set(row - 1, rows.get(row - 1) + " " + entry);
            }
        }
        return rows;
    }

    private static List<String> split(String literals) {
        return List.of(literals.split("\\|"));
    }

    private static List<String> with(List<String> literals, String more) {
        return Stream.concat(literals.stream(), split(more).stream()).toList();
    }
}
