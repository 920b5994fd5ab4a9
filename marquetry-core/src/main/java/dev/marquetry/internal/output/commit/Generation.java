package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps new files off the names of live ones. Where a partition holds a name that differs from a new one at most in its
 * last number, a tag higher than any in the dataset goes before that number: {@code part-g000001-00000.parquet}. All of
 * a job's files there get the same tag, so they keep their order, and sort after those of earlier jobs.
 */
final class Generation {
    private static final Pattern NAME =
            Pattern.compile("(?<head>.*?)(?:g(?<generation>\\d{6,9})-)?(?<number>\\d*)(?<tail>\\D*)", Pattern.DOTALL);

    private final Set<String> liveShapes = new HashSet<>();
    private final String tag;

    Generation(FolderPlan plan) {
        int highest = 0;
        for (FileEntry file : plan.listing().files()) {
            Matcher name = parse(file.name());
            liveShapes.add(shape(plan.partitionPath(file), name));
            String generation = name.group("generation");
            highest = Math.max(highest, generation == null ? 0 : Integer.parseInt(generation));
        }
        tag = String.format(Locale.ROOT, "g%06d-", highest + 1);
    }

    String freeName(String partitionPath, String wanted) {
        Matcher name = parse(wanted);
        int number = name.start("number");
        return liveShapes.contains(shape(partitionPath, name))
                ? wanted.substring(0, number) + tag + wanted.substring(number)
                : wanted;
    }

    private static Matcher parse(String name) {
        Matcher matcher = NAME.matcher(name);
        if (!matcher.matches()) {
            throw new AssertionError("the pattern matches any text");
        }
        return matcher;
    }

    /** In lower case, since a disk may not tell cases apart. */
    private static String shape(String partitionPath, Matcher name) {
        return HiveNames.identity(partitionPath)
                + (name.group("head") + "/" + name.group("tail")).toLowerCase(Locale.ROOT);
    }
}
