package dev.marquetry.cli;

import dev.marquetry.ChangedPartition;
import dev.marquetry.Phase;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.WrittenFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A rewrite's result, for people. */
final class ResultText {
    private ResultText() {}

    static String summary(Result result, String verb, boolean piped, String output) {
        String input = piped
                ? "standard input"
                : Text.count(result.inputFiles(), "file") + " (" + new Size(result.inputBytes()) + ")";
        return verb + " " + Text.count(result.rows(), "row")
                + " from " + input
                + " into " + output + " ("
                + files(result.files(), output)
                + new Size(result.bytes()) + ") in " + Text.duration(result.elapsed())
                + (result.filesRemoved() == 0
                        ? ""
                        : "; replaced " + Text.count(result.filesRemoved(), "file") + " of "
                                + Text.count(rowsRemoved(result), "row"))
                + (result.filesLeftAlone() == 0
                        ? ""
                        : "; left " + Text.count(result.filesLeftAlone(), "file") + " alone");
    }

    /** A name such as {@code out.csv} or {@code -} makes a folder, which its user may not expect. */
    private static String files(List<WrittenFile> files, String output) {
        if (files.size() != 1) {
            return Text.count(files.size(), "file") + ", ";
        }
        return files.get(0).location().equals(output) ? "" : "a folder of 1 file, ";
    }

    private static long rowsRemoved(Result result) {
        long rows = 0;
        for (ChangedPartition partition : result.partitions()) {
            rows += partition.rowsRemoved();
        }
        return rows;
    }

    static void details(Result result, Console console) {
        for (Map.Entry<String, Long> limit : result.limits().entrySet()) {
            console.detail(limit.getKey() + ": " + Text.number(limit.getValue()));
        }
        console.detail("row groups: " + Text.number(result.rowGroups()));
        console.detail("row groups copied: " + Text.number(result.rowGroupsCopied()));
        console.detail("files opened: " + Text.number(result.filesOpened()));
        console.detail("forced closes: " + Text.number(result.forcedCloses()));
        console.detail("flushed at the end: " + new Size(result.bytesFlushedAtEnd()));
        console.detail("spilled: " + new Size(result.bytesSpilled()));
        for (Map.Entry<Phase, Duration> time : result.phaseTimes().entrySet()) {
            console.detail("time to " + time.getKey() + ": " + Text.duration(time.getValue()));
        }
    }
}
