package dev.marquetry.cli;

import dev.marquetry.UsageException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import picocli.CommandLine.Model.ArgSpec;

/** An option or an operand, from which to read what the user typed once the arguments are parsed. */
final class Option {
    private final String name;
    private final ArgSpec spec;

    Option(String name, ArgSpec spec) {
        this.name = name;
        this.spec = spec;
    }

    boolean isGiven() {
        return !spec.originalStringValues().isEmpty();
    }

    boolean isSet() {
        return Objects.equals(spec.getValue(), true);
    }

    /** The value of an option that is required, or given. */
    String text() {
        return texts().get(0);
    }

    /** The values of an operand that repeats. */
    List<String> texts() {
        return spec.originalStringValues();
    }

    /** Converts {@link #text}; a refusal names this option. */
    <T> T read(Function<String, T> conversion) {
        try {
            return conversion.apply(text());
        } catch (UsageException e) {
            throw new UsageException(name + ": " + e.getMessage());
        }
    }

    /** The target with this option set on it, or as it is if the option was not given, so that its default holds. */
    <T> T apply(T target, BiFunction<T, String, T> setter) {
        return isGiven() ? read(text -> setter.apply(target, text)) : target;
    }

    static long number(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new UsageException("'" + text + "' is not a whole number; write one like 8 or 100000");
        }
    }
}
