package dev.marquetry.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.work.Meter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyJobTest {
    private static final String SAMPLE = "../samples/lineitem.parquet";

    @Test
    void aFilteredAndPartitionedRewriteIsTrueOnlyToItsFilter(@TempDir Path folder) {
        Path output = folder.resolve("out");
        Job job = Marquetry.read(SAMPLE).where("l_quantity > 10").sortBy(SortKey.descending("l_partkey"));
        job.partitionBy("l_returnflag", "year(l_shipdate)").verify(true).writeTo(output);
        assertThat(job.verifyAgainst(output).findings()).isEmpty();
        assertThat(job.where("l_quantity > 11").verifyAgainst(output).passed()).isFalse();
    }

    @Test
    void aStagedOutputThatDiffersStopsItsJob() {
        InputSettings input = new InputSettings(List.of(SAMPLE), List.of(), null, null, 64 << 20, 2, null, null, null);
        List<KeySetting> order = List.of(new KeySetting(List.of("l_tax"), false, false, false));
        assertThatThrownBy(() -> Jobs.run(input, new LocalStorage(), Meter.SILENT, resources -> {
                    Dataset unsorted = Jobs.open(input, resources);
                    return VerifyJob.requireTrue(unsorted, unsorted, order, resources);
                }))
                .hasMessageContainingAll("nothing was published", "column l_tax is out of order");
    }
}
