package dev.marquetry;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the names of the files in an output folder. It is called from the job's threads, several at once. */
@FunctionalInterface
public interface FileNamer {
    /**
     * Returns a name that ends in {@code .parquet}, has no slash, and is not used for another file of the same
     * partition. Readers see a partition's rows in order only if its names sort as their numbers do.
     *
     * @param keys the text of each of the partition's keys, outermost first; a null value stands for null
     * @param number how many of the partition's files come before this one
     */
    String name(Map<String, @Nullable String> keys, int number);
}
