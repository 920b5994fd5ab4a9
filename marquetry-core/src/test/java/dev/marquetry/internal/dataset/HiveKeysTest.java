package dev.marquetry.internal.dataset;

import static dev.marquetry.internal.dataset.Samples.number;
import static dev.marquetry.internal.dataset.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveKeysTest {
    private static final String NULL = HiveNames.NULL_MARKER;

    @TempDir
    Path folder;

    private int datasets;

    /** The type and values of a key whose folders are spelled so. */
    private String key(String... spellings) {
        Path root = folder.resolve("d" + datasets++);
        Samples.Contents contents = read(Arrays.stream(spellings)
                .map(value -> number(root.resolve("k=" + value + "/a.parquet"), 1))
                .toArray());
        return contents.fields().get(1).replace("k: optional ", "") + " " + contents.column("k");
    }

    @Test
    void typesAreInferredOnlyWhereEveryValuePrintsBack() {
        assertThat(key("1", "-20", NULL, "NULL")).isEqualTo("INT64 [1, -20, null, null]");
        assertThat(key("01001", "2")).isEqualTo("BYTE_ARRAY Text [01001, 2]");
        assertThat(key("1.0", "2.5")).isEqualTo("DOUBLE [1.0, 2.5]");
        assertThat(key("1.0", "1.10")).isEqualTo("BYTE_ARRAY Text [1.0, 1.10]");
        assertThat(key("true", "false")).isEqualTo("BOOLEAN [true, false]");
        assertThat(key("2024-01-02")).isEqualTo("INT32 Date [2024-01-02]");
        assertThat(key("2024-01-02 03%3A04%3A05"))
                .isEqualTo("INT64 Timestamp[unit=MICROS, utc=false] [2024-01-02 03:04:05]");
        assertThat(key("NULL", "", "a+b", "a%20b", "AC%2FDC", "%C3%A9", "5%", NULL))
                .isEqualTo("BYTE_ARRAY Text [NULL, , a+b, a b, AC/DC, é, 5%, null]");
        assertThat(key(NULL)).isEqualTo("BYTE_ARRAY Text [null]");
    }

    @Test
    void keysComeFromTheAncestorsHoweverTheInputIsNamed() throws SQLException, IOException {
        Path lake = Files.createDirectories(folder.resolve("run=3")).resolve("lake");
        Samples.duckDb("COPY (SELECT i x, i % 2 _a, 'b ' || i // 2 b FROM range(4) t(i)) TO '" + lake
                + "' (FORMAT parquet, PARTITION_BY (_a, b))");
        Samples.Contents all = read(lake);
        assertThat(all.columns())
                .containsExactly(
                        Map.entry("x", List.of("0", "2", "1", "3")),
                        Map.entry("_a", List.of("0", "0", "1", "1")),
                        Map.entry("b", List.of("b 0", "b 1", "b 0", "b 1")));
        assertThat(all.dataset().folderKeys())
                .containsExactly(new FolderKey("_a", null, 1, false, true), new FolderKey("b", null, 2, false, true));
        DataFile last = all.dataset().files().get(3);
        assertThat(last.partitionPath()).isEqualTo("_a=1/b=b%201");
        assertThat(last.root()).isEqualTo(lake.toRealPath().toString());
        for (String input : List.of(last.entry().location(), lake + "/_a=1/b=b%201/", lake + "/*1/*1/*")) {
            assertThat(read(input).columns())
                    .isEqualTo(Map.of("x", List.of("3"), "_a", List.of("1"), "b", List.of("b 1")));
        }
    }

    @Test
    void aKeyMayBeInTheFileToo() {
        Samples.write(folder.resolve("k=01/a.parquet"), "required int32 k; required int32 x;", Map.of("k", 1, "x", 1));
        number(folder.resolve("k=02/a.parquet"), 2);
        number(folder.resolve("loose.parquet"), 3);
        assertThat(read(folder).fields()).containsExactly("k: optional INT32", "x: required INT32");
        assertThat(read(folder).column("k")).containsExactly("1", "2", "null");

        String misfit = number(folder.resolve("k=two/a.parquet"), 2);
        assertThatThrownBy(() -> read(folder)).hasMessageContaining(misfit + ": its folder gives k the value 'two'");
    }

    @Test
    void ourRecordRestoresTheSchemaAndHidesDerivedKeys() {
        Schema original = read(Samples.write(
                        folder.resolve("original.parquet"),
                        "required binary zip (STRING) = 4; required int32 day (DATE); optional int32 n (INTEGER(8,true)) = 9;"
                                + " required int32 x;"))
                .dataset()
                .schema();
        List<PartitionRecord.Key> keys = List.of(
                new PartitionRecord.Key("n", null, false, 2, original.column(2).element()),
                new PartitionRecord.Key(
                        "day_month", "month(day)", true, 1, original.column(1).element()),
                new PartitionRecord.Key(
                        "zip", null, false, 0, original.column(0).element()));
        KeyValue record = PartitionRecord.write(keys);
        Path lake = folder.resolve("lake");
        for (String path : List.of("n=7/day_month=1970-01/zip=1001", "n=" + NULL + "/day_month=1970-01/zip=NULL")) {
            Samples.write(
                    lake.resolve(path + "/a.parquet"),
                    "required int32 day (DATE); required int32 x;",
                    builder -> builder.withExtraMetaData(Map.of(record.key(), Objects.requireNonNull(record.text()))),
                    List.of(Map.of("day", 1, "x", 5)));
        }

        Samples.Contents contents = read(lake);

        assertThat(contents.dataset().schema()).isEqualTo(original);
        assertThat(contents.column("zip")).containsExactly("1001", "NULL");
        assertThat(contents.column("n")).containsExactly("7", "null");
        assertThat(contents.dataset().folderKeys())
                .containsExactly(
                        new FolderKey("n", null, 2, false, false),
                        new FolderKey("day_month", "month(day)", -1, true, false),
                        new FolderKey("zip", null, 0, false, false));
    }

    @Test
    void versionOneOfTheRecordStaysReadable() {
        byte[] thrift = HexFormat.of()
                .parseHex("191c" + "18016b" + "22" + "1506" + "00" + "192c" + "4800150200" + "1502250018016b00" + "00");
        String value = "1:" + Base64.getEncoder().encodeToString(thrift);
        SchemaElement element = new SchemaElement(
                PhysicalType.INT32, null, Repetition.REQUIRED, "k", null, null, null, null, null, null);
        List<PartitionRecord.Key> keys = List.of(new PartitionRecord.Key("k", null, false, 3, element));

        assertThat(PartitionRecord.read(value)).isEqualTo(keys);
        assertThat(PartitionRecord.write(keys).text()).isEqualTo(value);
        assertThatThrownBy(() -> PartitionRecord.read("2:AA==")).hasMessageContaining("Use a newer one");
        assertThatThrownBy(() -> PartitionRecord.read("1:AA==")).hasMessageContaining("is damaged");
    }
}
