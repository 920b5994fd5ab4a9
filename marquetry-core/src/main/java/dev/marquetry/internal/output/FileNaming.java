package dev.marquetry.internal.output;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names the files of a folder. Called from any thread. */
public interface FileNaming {
    /** The name of a partition's file; {@code number} counts that partition's files from 0, in row order. */
    String name(Map<String, @Nullable String> keys, int number);

    /** Refuses before the work, where that can be known, a naming that does not suit the format. */
    default void requireKind(FileKind kind) {}

    static FileNaming standard(FileKind kind) {
        return of("part-{n}" + kind.ending());
    }

    /** A naming for one job, in which {@code {n}} stands for a file's number and {@code {uuid}} for the job. */
    static FileNaming of(String pattern) {
        check(pattern);
        String fixed = pattern.contains("{uuid}")
                ? pattern.replace("{uuid}", UUID.randomUUID().toString())
                : pattern;
        return new FileNaming() {
            @Override
            public String name(Map<String, @Nullable String> keys, int number) {
                if (number > 0 && !fixed.contains("{n}")) {
                    throw Failure.usage("a partition needs a second file, but --file-name " + pattern
                            + " has no {n} to tell them apart. Add it, or allow larger files");
                }
                return fixed.replace("{n}", sortable(number));
            }

            @Override
            public void requireKind(FileKind kind) {
                checkEnding(pattern, kind);
            }
        };
    }

    private static void check(String pattern) {
        String literal = pattern.replace("{n}", "").replace("{uuid}", "");
        if (literal.contains("{") || literal.contains("}")) {
            throw Failure.usage("the file name " + pattern + " has a field that is neither {n} nor {uuid}");
        }
        checkEnding(pattern, Objects.requireNonNullElse(FileKind.ofName(pattern), FileKind.PARQUET));
    }

    /** Refuses a name that readers may not take for one of the format's. A user's callback may even give null. */
    static void checkEnding(@Nullable String name, FileKind kind) {
        if (name == null || !name.endsWith(kind.ending())) {
            throw Failure.usage(
                    "the file name " + name + " must end in " + kind.ending() + ", or readers may skip the files");
        }
    }

    /** Five digits. Each further digit brings a {@code z} in front, so that plain name order stays number order. */
    private static String sortable(int number) {
        String digits = Integer.toString(number);
        return (digits.length() <= 5 ? "0".repeat(5 - digits.length()) : "z".repeat(digits.length() - 5)) + digits;
    }
}
