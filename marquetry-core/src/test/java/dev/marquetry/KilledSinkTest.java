package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.job.SinkJob;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.oracle.DuckDb;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An append that dies in the middle of its commit, and the job that comes after it with the same options. */
class KilledSinkTest {
    private static final Schema SCHEMA = Schema.builder()
            .required("k", Type.Kind.INT32)
            .required("id", Type.Kind.INT32)
            .build();

    @TempDir
    Path folder;

    @Test
    void anotherSinkIsNoRetry() throws SQLException {
        Path lake = killedWhileCommitting();

        Result result = append(lake, 5, new LocalStorage());

        assertThat(result.notes()).singleElement().asString().contains("was finished first");
        assertThat(ids(lake)).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void aJobThatReadsFilesIsNoRetry() throws SQLException {
        Path lake = killedWhileCommitting();
        Path input = folder.resolve("input");
        append(input, 5, new LocalStorage());

        Marquetry.read(input).partitionBy("k").ifExists(IfExists.APPEND).writeTo(lake);

        assertThat(ids(lake)).containsExactly("1", "2", "3", "4", "5", "6");
    }

    private Path killedWhileCommitting() {
        FaultyStorage recorder = FaultyStorage.recording();
        appendTwice(folder.resolve("trial"), recorder.storage());
        List<String> calls = recorder.calls();
        int last = calls.size() - 1;
        while (!calls.get(last).startsWith("publish ")) {
            last--;
        }
        Storage dying = FaultyStorage.killedAt(last).storage();
        Path lake = folder.resolve("lake");

        assertThatThrownBy(() -> appendTwice(lake, dying)).isInstanceOf(FaultyStorage.Killed.class);
        assertThatThrownBy(() -> Marquetry.read(lake).head(0)).hasMessageContaining("in the middle of a commit");
        return lake;
    }

    private static void appendTwice(Path lake, Storage second) {
        append(lake, 1, new LocalStorage());
        append(lake, 3, second);
    }

    private static Result append(Path lake, int firstId, Storage storage) {
        Options options = new Options(List.of());
        options.partitionKeys = List.of("k");
        options.ifExists = IfExists.APPEND;
        options.threads = 1;
        PhaseMeter meter = new PhaseMeter(null);
        Declaration declaration = new Declaration(SCHEMA.stored(), List.of(), Map.of());
        SinkJob job = SinkJob.open(options.sinkSettings(lake.toString()), declaration, storage, meter);
        try (Sink sink = new Sink(SCHEMA, job, meter)) {
            sink.write(Batch.of(SCHEMA, IntColumn.of(0, 1), IntColumn.of(firstId, firstId + 1)));
            return sink.commit();
        }
    }

    private static List<String> ids(Path lake) throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            return duckDb.query("SELECT id FROM " + DuckDb.scan(lake.resolve("*/*.parquet")) + " ORDER BY id");
        }
    }
}
