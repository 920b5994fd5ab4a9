package dev.marquetry.internal.filter;

import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.schema.Column;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a row must satisfy. Negation has been pushed into the tests, and a test that SQL would call null fails, so two
 * truth values are enough.
 */
public sealed interface Condition {
    /** Replaces each test by what is known of it, or by itself, and simplifies. */
    Condition reduce(Function<Test, Condition> knowledge);

    /** The numbers of the columns that are tested. */
    default Set<Integer> columns() {
        Set<Integer> columns = new LinkedHashSet<>();
        var unused = reduce(test -> {
            columns.add(test.column().index());
            return test;
        });
        return columns;
    }

    static Condition of(boolean truth) {
        return truth ? Constant.TRUE : Constant.FALSE;
    }

    /** What holds for every row, or for none. */
    enum Constant implements Condition {
        TRUE,
        FALSE;

        @Override
        public Condition reduce(Function<Test, Condition> knowledge) {
            return this;
        }
    }

    /** All of two or more conditions, or any of them. None is a constant. */
    record Junction(boolean all, List<Condition> parts) implements Condition {
        static Condition of(boolean all, List<Condition> parts) {
            List<Condition> open = new ArrayList<>();
            for (Condition part : parts) {
                if (!(part instanceof Constant constant)) {
                    open.add(part);
                } else if ((constant == Constant.TRUE) != all) {
                    return constant;
                }
            }
            return open.isEmpty() ? Condition.of(all) : open.size() == 1 ? open.get(0) : new Junction(all, open);
        }

        @Override
        public Condition reduce(Function<Test, Condition> knowledge) {
            List<Condition> reduced = new ArrayList<>();
            for (Condition part : parts) {
                Condition known = part.reduce(knowledge);
                if (known instanceof Constant constant && (constant == Constant.TRUE) != all) {
                    return known;
                }
                reduced.add(known);
            }
            return of(all, reduced);
        }
    }

    /** A condition on one column. */
    sealed interface Test extends Condition {
        Column column();

        /** What is left of this if the column has one value, or null, in every row. */
        Condition given(@Nullable Scalar value);

        @Override
        default Condition reduce(Function<Test, Condition> knowledge) {
            return knowledge.apply(this);
        }
    }

    /** A column that does not repeat has a value, and the value is in a set. */
    record Member(Column column, ValueSet values) implements Test {
        @Override
        public Condition given(@Nullable Scalar value) {
            return Condition.of(value != null && values.contains(value));
        }
    }

    /** The field at a definition level above 0, which is the column or holds it, is present or is null. */
    record Presence(Column column, int level, boolean present) implements Test {
        @Override
        public Condition given(@Nullable Scalar value) {
            // A struct can be present although its leaf is null.
            return value == null && level < column.maxDefinition() ? this : Condition.of(present == (value != null));
        }
    }
}
