package dev.marquetry;

import java.util.Locale;
import java.util.StringJoiner;

/** The words by which the command and the library both name a choice. */
final class Words {
    private Words() {}

    /** {@code REPLACE_PARTITIONS} is {@code replace-partitions}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The choice whose {@code toString} is the word, in any case. */
    @SafeVarargs
    static <T> T choose(String word, String kind, T... choices) {
        StringJoiner known = new StringJoiner(", ");
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(word)) {
                return choice;
            }
            known.add(choice.toString());
        }
        throw new UsageException("there is no " + kind + " '" + word + "'; use one of " + known);
    }
}
