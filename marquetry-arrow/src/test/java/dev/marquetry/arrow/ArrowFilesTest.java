package dev.marquetry.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.ChangedPartition;
import dev.marquetry.Compression;
import dev.marquetry.Encodings;
import dev.marquetry.Format;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArrowFilesTest extends ArrowCase {
    private Job job;

    @BeforeEach
    void writeInput() throws Exception {
        job = Marquetry.read(duck.sourceFile(folder)).format(Format.ARROW);
    }

    @Test
    void anEndingChoosesOneFile() throws Exception {
        Marquetry.read(at("source.parquet"))
                .sortBy(SortKey.parse("text:desc,id"))
                .rowGroupRows(999)
                .writeTo(at("out.arrow"));
        assertThat(duck.rows(arrowFile(folder.resolve("out.arrow")), allocator))
                .isEqualTo(duck.rows("FROM source ORDER BY text DESC, id"));
    }

    /** Few wide numbers travel as codes, as do wide decimals unless one does not fit a word. */
    @Test
    void numbersThatTravelAsCodesAreWrittenAsThemselves() throws Exception {
        duck.execute("""
                CREATE OR REPLACE TABLE source AS SELECT
                  i AS id, ['0.5', '-1e300', 'NaN', NULL, 'inf'][i % 5 + 1]::DOUBLE AS few,
                  [i % 3 * 10000000000, NULL] AS list, (i % 11 - 5)::DECIMAL(38, 2) AS small,
                  (CASE WHEN i = 4000 THEN 1e30 ELSE i % 7 END)::DECIMAL(38, 2) AS mixed
                FROM range(5000) t(i)""");
        Marquetry.read(duck.sourceFile(folder))
                .sortBy(SortKey.parse("few,small:desc"))
                .rowGroupRows(999)
                .writeTo(at("out.arrow"));
        assertThat(duck.rows(arrowFile(folder.resolve("out.arrow")), allocator))
                .isEqualTo(duck.rows("FROM source ORDER BY few, small DESC, id"));
    }

    @Test
    void filesRollWithinTheirLimitInRowOrder() throws Exception {
        Result result = job.partitionBy("part").maxFileSize(new Size(100_000)).writeTo(at("out"));
        List<String> rows = new ArrayList<>();
        for (Path file : contents(folder.resolve("out/part=k1"))) {
            assertThat(file.getFileName().toString()).matches("part-\\d{5}\\.arrow");
            assertThat(Files.size(file)).isLessThanOrEqualTo(100_000);
            rows.addAll(duck.rows(arrowFile(file), allocator));
        }
        assertThat(result.files()).hasSizeGreaterThan(6);
        assertThat(rows).isEqualTo(duck.rows("SELECT * EXCLUDE part FROM source WHERE part = 'k1'"));
    }

    @Test
    void aFileWithoutRowsHasTheSchema() throws Exception {
        job.where("id < 0").columns("id", "nested").writeTo(at("out.arrow"));
        try (var reader = arrowFile(folder.resolve("out.arrow"))) {
            assertThat(reader.getVectorSchemaRoot().getSchema().getFields()).hasSize(2);
            assertThat(reader.loadNextBatch()).isFalse();
        }
    }

    @Test
    void appendsAndReplacesArrowFiles() {
        Job partitioned = job.partitionBy("part");
        partitioned.writeTo(at("out"));
        assertThat(partitioned.ifExists(IfExists.APPEND).writeTo(at("out")).filesRemoved())
                .isZero();
        Result some = partitioned
                .where("part = 'k2'")
                .ifExists(IfExists.REPLACE_PARTITIONS)
                .writeTo(at("out"));
        assertThat(some.partitions()).extracting(ChangedPartition::rowsRemoved).containsExactly(2 * 1666L);
        assertThat(job.ifExists(IfExists.REPLACE).writeTo(at("out")).filesRemoved())
                .isEqualTo(5);
    }

    @Test
    void refusesToAppendBesideOtherColumnsOrTransforms() {
        job.partitionBy("b=bucket(2,id)").writeTo(at("out"));
        Job append = job.ifExists(IfExists.APPEND);
        assertThatThrownBy(() ->
                        append.partitionBy("b=bucket(2,id)").columns("!text").writeTo(at("out")))
                .hasMessageContaining("columns differ");
        assertThatThrownBy(() -> append.partitionBy("b=bucket(3,id)").writeTo(at("out")))
                .hasMessageContaining("Use the same keys");
    }

    @Test
    void neverTouchesADatasetOfTheOtherFormat() throws Exception {
        job.writeTo(at("arrow"));
        job.format(Format.PARQUET).writeTo(at("parquet"));
        List<Path> before = contents(folder);
        for (IfExists mode : IfExists.values()) {
            assertThatThrownBy(() -> job.ifExists(mode).writeTo(at("parquet")))
                    .hasMessageContaining("part-00000.parquet");
            assertThatThrownBy(() -> job.format(Format.PARQUET).ifExists(mode).writeTo(at("arrow")))
                    .hasMessageContaining("part-00000.arrow");
        }
        Job inPlace = Marquetry.read(at("parquet")).format(Format.ARROW).ifExists(IfExists.REPLACE);
        assertThatThrownBy(() -> inPlace.writeTo(at("parquet"))).hasMessageContaining("in place");
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void refusesWhatArrowFilesCannotHave() {
        Map<String, Job> refused = Map.of(
                "snappy", job.compression(Compression.SNAPPY),
                "--bloom-filter", job.bloomFilters("id"),
                "--encodings", job.encodings(Encodings.COMPACT),
                "--verify", job.verify(true),
                "must end in .arrow", job.fileName("{n}.parquet"));
        refused.forEach((message, wrong) -> assertThatThrownBy(() -> wrong.writeTo(at("out")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message));
        assertThatThrownBy(() -> job.writeTo(at("out.parquet"))).hasMessageContaining("the format is Arrow");
    }
}
