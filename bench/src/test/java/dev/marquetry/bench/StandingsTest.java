package dev.marquetry.bench;

import static dev.marquetry.bench.Contender.DUCKDB;
import static dev.marquetry.bench.Contender.MARQUETRY;
import static dev.marquetry.bench.Contender.POLARS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import dev.marquetry.bench.Outcome.Skipped;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandingsTest {
    @Test
    void reportsTheBestTimeAndTheHighestPeak() {
        Standings standings = standings("sort");
        standings.add(DUCKDB, new Measured(9, 300 << 20, 5_000_000, 1));
        standings.add(POLARS, new Skipped());
        standings.add(MARQUETRY, new Measured(2, 100 << 20, 4_000_000, 1));
        standings.add(DUCKDB, new Measured(6, 200 << 20, 5_000_000, 1));
        standings.add(MARQUETRY, new Measured(3, 150 << 20, 4_000_000, 1));

        assertThat(Report.table(List.of(standings)).lines().skip(2))
                .containsExactly(
                        "| sort | DuckDB | 6.00 s | 1.00x | 300 MiB | 5.0 MB | 1 |",
                        "| sort | Polars | skipped | | | | |",
                        "| sort | Marquetry | 2.00 s | 3.00x | 150 MiB | 4.0 MB | 1 |");
    }

    @Test
    void oneFailedRoundVoidsTheOthers() {
        Standings standings = standings("sort");
        standings.add(MARQUETRY, new Measured(1, 1, 1, 1));
        standings.add(MARQUETRY, new Failed("wrong row count"));
        standings.add(MARQUETRY, new Measured(1, 1, 1, 1));

        assertThat(standings.outcomes()).containsEntry(MARQUETRY, new Failed("wrong row count"));
    }

    @ParameterizedTest
    @CsvSource({
        "sort,     2000000000, 115000000, false",
        "sort,     2000000000, 115000001, true",
        "sort-1gb, 1073741824, 100000000, false",
        "sort-1gb, 1073741825, 100000000, true"
    })
    void holdsMarquetryToTheSmallestPeerAndTheMemoryLimit(String workload, long peak, long size, boolean fails) {
        Standings standings = standings(workload);
        standings.add(DUCKDB, new Measured(5, 1, 200_000_000, 1));
        standings.add(POLARS, new Measured(9, 1, 100_000_000, 1));
        standings.add(MARQUETRY, new Measured(1, peak, size, 1));

        standings.applyRules();

        assertThat(standings.isOut(MARQUETRY)).isEqualTo(fails);
    }

    private static Standings standings(String workload) {
        return new Standings(new Workloads().convert(workload));
    }
}
