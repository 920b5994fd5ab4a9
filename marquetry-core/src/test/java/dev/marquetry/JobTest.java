package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTest {
    private static final Path SAMPLE = Path.of("../samples/lineitem.parquet");
    private static final Job SORT = Marquetry.read(SAMPLE).sortBy(SortKey.ascending("l_shipdate"));

    @TempDir
    Path folder;

    @Test
    void anOptionLeavesTheJobItCameFromAlone() throws IOException {
        Result small = SORT.rowGroupRows(2500).writeTo(folder.resolve("small.parquet"));
        Result plain = SORT.writeTo(folder.resolve("plain.parquet"));

        assertThat(small.rowGroups()).isEqualTo(4);
        assertThat(plain.rowGroups()).isEqualTo(1);
        assertThat(plain.rows()).isEqualTo(10_000);
        assertThat(plain.inputBytes()).isEqualTo(Files.size(SAMPLE));
        assertThat(plain.bytes()).isEqualTo(Files.size(folder.resolve("plain.parquet")));
    }

    @Test
    void eachPhaseIsReportedFromStartToEndAndTimed() {
        List<String> heard = new ArrayList<>();
        Result result = SORT.progress((phase, done, total) -> heard.add(phase + " " + done + "/" + total))
                .writeTo(folder.resolve("out.parquet"));

        assertThat(heard)
                .containsSubsequence(
                        "open 0/1",
                        "open 1/1",
                        "read 0/10000",
                        "read 10000/10000",
                        "write 0/10000",
                        "write 10000/10000");
        assertThat(result.phaseTimes().keySet()).containsExactly(Phase.OPEN, Phase.READ, Phase.WRITE);
    }

    @Test
    void exceptionsTellWhoCanMendThem() throws IOException {
        Path output = folder.resolve("out.parquet");
        Path text = Files.writeString(folder.resolve("text.parquet"), "this is not a Parquet file");

        assertThatThrownBy(() -> SORT.sortBy(SortKey.ascending("l_shipdat")).writeTo(output))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("l_shipdate");
        assertThatThrownBy(() -> Marquetry.read(text).writeTo(output))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("text.parquet");
        assertThatThrownBy(() -> SORT.writeTo(text.resolve("out.parquet"))).isInstanceOf(StorageException.class);
    }

    @Test
    void aPartitionKeyThatColumnsLeavesOutIsNotCalledUnknown() {
        Job narrow = Marquetry.read(SAMPLE).columns("l_tax", "l_comment");
        Path output = folder.resolve("out");

        assertThatThrownBy(() -> narrow.partitionBy("year(l_shipdate)").writeTo(output))
                .hasMessage("--columns leaves out the column that year(l_shipdate) names; add it");
        assertThatThrownBy(() -> narrow.sortBy(SortKey.ascending("l_shipdat")).writeTo(output))
                .hasMessageContaining("the nearest name is l_shipdate");
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> SORT.writeTo(folder.resolve("out.parquet")))
                    .isInstanceOf(CancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aListenerThatThrowsFailsTheJobCleanly() {
        IllegalStateException thrown = new IllegalStateException();
        Job job = SORT.progress((phase, done, total) -> {
            if (phase == Phase.WRITE) {
                throw thrown;
            }
        });

        assertThatThrownBy(() -> job.writeTo(folder.resolve("out.parquet"))).isSameAs(thrown);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPathIsNeverAListFile() {
        assertThat(Marquetry.location(Path.of("@data.parquet"))).isEqualTo("./@data.parquet");
    }
}
