package dev.marquetry;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Is shown rows by {@link Job#head(long, RowVisitor)}, in order, on one of the job's threads.
 *
 * <p>A row maps the name of each top-level field to its value, in the schema's order. Values are those of JSON:
 *
 * <ul>
 *   <li>null and {@link Boolean};
 *   <li>{@link Long} for integers, {@link java.math.BigInteger} for unsigned ones of 64 bits, {@link
 *       java.math.BigDecimal}, {@link Float} and {@link Double};
 *   <li>{@link String} for text, and for dates, times, timestamps (instants in UTC), intervals, UUIDs and other bytes;
 *   <li>{@link List} for lists, and {@link Map} for structs and maps. A map whose keys are null, nested or repeated is a
 *       list of maps of {@code key} and {@code value}.
 * </ul>
 *
 * <p>A VARIANT is whichever of these it holds.
 */
@FunctionalInterface
public interface RowVisitor {
    /** Is told the keys that every row has, once, even if no row follows. */
    default void begin(List<String> names) {}

    /** Is given a row to keep, and returns whether to go on. */
    boolean visit(Map<String, @Nullable Object> row);
}
