package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.DryRun;
import dev.marquetry.Size;
import java.io.IOException;

/** A dry run's plan, for people and for scripts. */
final class DryRunReport {
    private DryRunReport() {}

    static String text(DryRun plan, String output) {
        StringBuilder text = new StringBuilder();
        line(
                text,
                "Would read " + Text.count(plan.rows(), "row") + " from " + Text.count(plan.inputFiles(), "file") + " ("
                        + new Size(plan.inputBytes()) + ")");
        line(
                text,
                "Would write about " + new Size(plan.outputBytes()) + " to " + output
                        + (plan.partitionKeys().isEmpty() ? "" : ", by " + String.join(",", plan.partitionKeys())));
        line(
                text,
                "Would need about " + new Size(plan.outputBytes() + plan.spillBytes()) + " of free disk, "
                        + (plan.spillBytes() == 0 ? "none" : new Size(plan.spillBytes())) + " of it for spills");
        if (!plan.filesLeftAlone().isEmpty()) {
            line(text, "Would leave " + Text.count(plan.filesLeftAlone().size(), "file") + " alone");
        }
        line(
                text,
                plan.filesToDelete().isEmpty()
                        ? "Would delete nothing"
                        : "Would delete " + Text.count(plan.filesToDelete().size(), "file") + ":");
        plan.filesToDelete().forEach(file -> line(text, "  " + file));
        plan.notes().forEach(note -> line(text, "Note: " + note));
        return text.toString();
    }

    static void json(DryRun plan, JsonWriter json) throws IOException {
        json.beginObject();
        json.name("dry_run").value(true);
        json.name("input_files").value(plan.inputFiles());
        json.name("input_bytes").value(plan.inputBytes());
        json.name("rows").value(plan.rows());
        json.name("output_bytes").value(plan.outputBytes());
        json.name("spill_bytes").value(plan.spillBytes());
        Json.texts(json.name("partition_keys"), plan.partitionKeys());
        Json.texts(json.name("files_to_delete"), plan.filesToDelete());
        Json.texts(json.name("files_left_alone"), plan.filesLeftAlone());
        Json.texts(json.name("notes"), plan.notes());
        json.endObject();
    }

    private static void line(StringBuilder text, String line) {
        text.append(Text.escape(line)).append('\n');
    }
}
