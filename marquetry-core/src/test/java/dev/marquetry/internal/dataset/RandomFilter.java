package dev.marquetry.internal.dataset;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Makes filters that DuckDB accepts too. */
final class RandomFilter {
    private static final List<String> OPERATORS = List.of("=", "=", "!=", "<>", "<", "<=", ">", ">=");

    private final Random random;
    private final Map<String, List<String>> literals;

    /** {@code literals} has those that suit each column; a column with none is tested only for null. */
    RandomFilter(Random random, Map<String, List<String>> literals) {
        this.random = random;
        this.literals = new TreeMap<>(literals);
    }

    String next(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 1 -> "NOT (" + next(depth - 1) + ")";
            case 2, 3 -> next(depth - 1) + " AND " + next(depth - 1);
            case 4 -> next(depth - 1) + " or " + next(depth - 1);
            case 5 -> "(" + next(depth - 1) + " OR " + next(depth - 1) + ")";
            default -> test(oneOf(List.copyOf(literals.keySet())));
        };
    }

    private String test(String column) {
        List<String> values = Objects.requireNonNull(literals.get(column));
        String not = random.nextInt(3) == 0 ? " NOT" : "";
        if (values.isEmpty() || random.nextInt(12) == 0) {
            return column + " IS" + not + " NULL";
        }
        String first = oneOf(values);
        // DuckDB casts a list's quoted values to the type of the others, not to the column's.
        List<String> alike = values.stream()
                .filter(value -> value.startsWith("'") == first.startsWith("'"))
                .toList();
        return switch (random.nextInt(7)) {
            case 0 -> column + not + " BETWEEN " + first + " AND " + oneOf(alike);
            case 1, 2 ->
                random.ints(random.nextBoolean() ? 2 : 12)
                        .mapToObj(draw -> draw % 30 == 0 ? "NULL" : oneOf(alike))
                        .collect(Collectors.joining(", ", column + not + " IN (" + first + ", ", ")"));
            case 3 -> first + oneOf(OPERATORS) + " " + column;
            case 4 -> first.equals("TRUE") ? column : column + " = " + first;
            default -> column + " " + oneOf(OPERATORS) + " " + first;
        };
    }

    private String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
