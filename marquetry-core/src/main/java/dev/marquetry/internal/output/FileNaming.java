package dev.marquetry.internal.output;

import dev.marquetry.internal.failure.Failure;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names the files of a folder. Called from any thread. */
public interface FileNaming {
    String DEFAULT_PATTERN = "part-{n}.parquet";

    /** The name of a partition's file; {@code number} counts that partition's files from 0, in row order. */
    String name(Map<String, @Nullable String> keys, int number);

    /** A naming for one job, in which {@code {n}} stands for a file's number and {@code {uuid}} for the job. */
    static FileNaming of(String pattern) {
        check(pattern);
        String fixed = pattern.contains("{uuid}")
                ? pattern.replace("{uuid}", UUID.randomUUID().toString())
                : pattern;
        return (keys, number) -> {
            if (number > 0 && !fixed.contains("{n}")) {
                throw Failure.usage("a partition needs a second file, but --file-name " + pattern
                        + " has no {n} to tell them apart. Add it, or allow larger files");
            }
            return fixed.replace("{n}", sortable(number));
        };
    }

    private static void check(String pattern) {
        String literal = pattern.replace("{n}", "").replace("{uuid}", "");
        if (literal.contains("{") || literal.contains("}")) {
            throw Failure.usage("the file name " + pattern + " has a field that is neither {n} nor {uuid}");
        }
        checkEnding(pattern);
    }

    /** Refuses a name that readers may not take for a Parquet file's. A user's callback may even give null. */
    static void checkEnding(@Nullable String name) {
        if (name == null || !name.endsWith(".parquet")) {
            throw Failure.usage("the file name " + name + " must end in .parquet, or readers may skip the files");
        }
    }

    /** Five digits. Each further digit brings a {@code z} in front, so that plain name order stays number order. */
    private static String sortable(int number) {
        String digits = Integer.toString(number);
        return (digits.length() <= 5 ? "0".repeat(5 - digits.length()) : "z".repeat(digits.length() - 5)) + digits;
    }
}
