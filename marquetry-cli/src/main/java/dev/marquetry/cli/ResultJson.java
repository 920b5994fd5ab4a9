package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.ChangedPartition;
import dev.marquetry.Phase;
import dev.marquetry.Result;
import dev.marquetry.WrittenFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rewrite's result, for scripts. Fields may be added, but never renamed or removed. */
final class ResultJson {
    private ResultJson() {}

    static String of(Result result) {
        return Json.line(json -> write(result, json));
    }

    private static void write(Result result, JsonWriter json) throws IOException {
        List<ChangedPartition> partitions = result.partitions();
        json.beginObject();
        json.name("input_files").value(result.inputFiles());
        json.name("input_bytes").value(result.inputBytes());
        json.name("rows").value(result.rows());
        json.name("row_groups").value(result.rowGroups());
        json.name("bytes").value(result.bytes());
        json.name("partitions").value(partitions.size());
        json.name("row_groups_copied").value(result.rowGroupsCopied());
        json.name("files_removed").value(result.filesRemoved());
        json.name("files_left_alone").value(result.filesLeftAlone());
        json.name("files_opened").value(result.filesOpened());
        json.name("forced_closes").value(result.forcedCloses());
        json.name("bytes_spilled").value(result.bytesSpilled());
        json.name("bytes_flushed_at_end").value(result.bytesFlushedAtEnd());
        json.name("seconds").value(seconds(result.elapsed()));
        json.name("phase_seconds").beginObject();
        for (Map.Entry<Phase, Duration> time : result.phaseTimes().entrySet()) {
            json.name(time.getKey().toString()).value(seconds(time.getValue()));
        }
        json.endObject();
        json.name("files").beginArray();
        for (WrittenFile file : result.files()) {
            json.beginObject();
            json.name("path").value(file.location());
            json.name("keys").beginObject();
            for (Map.Entry<String, @Nullable String> key : file.keys().entrySet()) {
                json.name(key.getKey()).value(key.getValue());
            }
            json.endObject();
            json.name("rows").value(file.rows());
            json.name("bytes").value(file.bytes());
            json.endObject();
        }
        json.endArray();
        json.name("partition_rows").beginArray();
        for (ChangedPartition partition : partitions) {
            json.beginObject();
            json.name("path").value(partition.path());
            json.name("rows_written").value(partition.rowsWritten());
            json.name("rows_removed").value(partition.rowsRemoved());
            json.endObject();
        }
        json.endArray();
        Json.texts(json.name("notes"), result.notes());
        json.endObject();
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}
