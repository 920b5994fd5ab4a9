package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.Phase;
import dev.marquetry.Result;
import dev.marquetry.WrittenFile;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** A rewrite's result, for scripts. Fields may be added, but never renamed or removed. */
final class ResultJson {
    private ResultJson() {}

    static String of(Result result) {
        return Json.line(json -> write(result, json));
    }

    private static void write(Result result, JsonWriter json) throws IOException {
        json.beginObject();
        json.name("input_files").value(result.inputFiles());
        json.name("input_bytes").value(result.inputBytes());
        json.name("rows").value(result.rows());
        json.name("row_groups").value(result.rowGroups());
        json.name("bytes").value(result.bytes());
        json.name("bytes_spilled").value(result.bytesSpilled());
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
            json.name("rows").value(file.rows());
            json.name("bytes").value(file.bytes());
            json.endObject();
        }
        json.endArray();
        json.name("notes").beginArray();
        for (String note : result.notes()) {
            json.value(note);
        }
        json.endArray();
        json.endObject();
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}
