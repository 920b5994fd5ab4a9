package dev.marquetry.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.bench.Outcome.Measured;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    @Test
    void aLaterRunReplacesItsOwnRowEvenWithAFailure(@TempDir Path folder) throws IOException {
        Results results = new Results(folder.resolve("results.csv"));
        results.save(result("first", new Measured(1, 1 << 20, 90, 1)));
        results.save(result("second", new Measured(3.01, 1 << 20, 90, 1)));
        results.save(result("first", null));

        assertThat(Report.summary(results.load()).lines().skip(2))
                .containsExactly(
                        "| `first` | Polars | 2 | Polars 6.00 s | 2 MiB |  |  | failed | 2x |  |",
                        "| `second` | Polars | 2 | Polars 6.00 s | 2 MiB | 3.01 s | 1 MiB | 1.9x | 2x | 0.90 |",
                        "",
                        "On 2 cores.");
    }

    @Test
    void anAnswerLastsUntilItsInputOrQueryChanges(@TempDir Path folder) throws SQLException {
        Map<String, String> old = Map.of("row count", "1");
        Map<String, String> fresh = Map.of("row count", "2");
        new Answers(folder, "input").recall("query", () -> old);

        assertThat(new Answers(folder, "input").recall("query", () -> fresh)).isEqualTo(old);
        assertThat(new Answers(folder, "other").recall("query", () -> fresh)).isEqualTo(fresh);
        assertThat(new Answers(folder, "input").recall("other", () -> fresh)).isEqualTo(fresh);
    }

    private static Result result(String workload, @Nullable Measured ours) {
        return new Result(workload, 2, 2, "Polars", "Polars", new Measured(6, 2 << 20, 100, 1), ours, "2 cores");
    }
}
