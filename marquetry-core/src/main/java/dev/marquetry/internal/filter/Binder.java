package dev.marquetry.internal.filter;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SortOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Gives an expression its columns and types, and joins the comparisons of one column into one set of values. */
final class Binder {
    private final Schema schema;
    private final boolean loose;
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<Integer, Domain> domains = new HashMap<>();
    private final Set<String> misfits = new HashSet<>();

    Binder(Schema schema, boolean loose) {
        this.schema = schema;
        this.loose = loose;
    }

    /** The condition under which an expression is true, or if {@code negated} false. */
    Condition bind(Expression expression, boolean negated) {
        if (expression instanceof Expression.Not not) {
            return bind(not.operand(), !negated);
        }
        if (expression instanceof Expression.Junction junction) {
            return join(junction, negated);
        }
        if (expression instanceof Expression.Truth truth) {
            return Condition.of(Objects.equals(truth.value(), !negated));
        }
        // One failure is enough for a list of any length.
        if (expression instanceof Expression.Comparison comparison
                && misfits.contains(comparison.name().text())) {
            return Condition.Constant.TRUE;
        }
        try {
            if (expression instanceof Expression.IsNull test) {
                return presence(test.name(), negated);
            }
            return expression instanceof Expression.Flag flag
                    ? compare(isTrue(flag.name()), negated)
                    : compare((Expression.Comparison) expression, negated);
        } catch (Failure failure) {
            if (!loose) {
                throw failure;
            }
            if (expression instanceof Expression.Comparison comparison) {
                misfits.add(comparison.name().text());
            }
            return Condition.Constant.TRUE;
        }
    }

    private Condition join(Expression.Junction junction, boolean negated) {
        boolean all = junction.all() != negated;
        List<Condition> parts = new ArrayList<>();
        Map<Integer, List<ValueSet>> sets = new LinkedHashMap<>();
        for (Expression expression : junction.parts()) {
            Condition part = bind(expression, negated);
            if (part instanceof Condition.Member member) {
                sets.computeIfAbsent(member.column().index(), unused -> new ArrayList<>())
                        .add(member.values());
            } else {
                parts.add(part);
            }
        }
        sets.forEach((column, values) -> parts.add(member(schema.column(column), ValueSet.join(all, values))));
        return Condition.Junction.of(all, parts);
    }

    private Expression.Comparison isTrue(Token name) {
        if (Meaning.of(column(name)) != Meaning.BOOLEAN) {
            throw name.fault(name.shown() + " is not a boolean column; compare it with a value");
        }
        Literal truth = new Literal(Literal.Type.BOOLEAN, new Token(Token.Kind.WORD, "TRUE", name.position()));
        return new Expression.Comparison(name, truth, false, true, false);
    }

    private Condition compare(Expression.Comparison comparison, boolean negated) {
        Column column = column(comparison.name());
        if (comparison.literal().type() == Literal.Type.NULL) {
            return Condition.Constant.FALSE;
        }
        Domain.Place place = domains.computeIfAbsent(column.index(), unused -> new Domain(column))
                .place(comparison.literal());
        ValueSet values = comparison.below() == comparison.above()
                ? ValueSet.join(true, List.of(place.atLeast(), place.above().complement()))
                : comparison.equal() == comparison.above() ? place.atLeast() : place.above();
        return member(column, comparison.below() != negated ? values.complement() : values);
    }

    private static Condition member(Column column, ValueSet values) {
        return values.isEmpty() ? Condition.Constant.FALSE : new Condition.Member(column, values);
    }

    private Condition presence(Token name, boolean present) {
        Field field = field(name);
        int ownRepetition = field.element().repetition() == Repetition.REPEATED ? 1 : 0;
        if (field.repetitionLevel() > ownRepetition || field.endColumn() == field.firstColumn()) {
            throw name.fault(
                    name.shown() + " does not have one value in each row; test the list or struct that holds it");
        }
        // A repeated field is a list that can be empty, but is null only where its parent is.
        int level = field.definitionLevel() - ownRepetition;
        return level == 0
                ? Condition.of(present)
                : new Condition.Presence(schema.column(field.firstColumn()), level, present);
    }

    private Column column(Token name) {
        Field field = field(name);
        if (!field.isLeaf() || field.repetitionLevel() > 0) {
            throw name.fault(
                    name.shown()
                            + " does not have one plain value in each row; a list, map or struct can be tested only with IS NULL");
        }
        Column column = schema.column(field.firstColumn());
        if (column.order() == SortOrder.UNDEFINED) {
            throw name.fault("Parquet defines no order for " + name.shown() + " ("
                    + column.element().describe() + "); it can be tested only with IS NULL");
        }
        return column;
    }

    private Field field(Token name) {
        try {
            return fields.computeIfAbsent(name.text(), typed -> ColumnLookup.field(schema, typed));
        } catch (Failure failure) {
            throw name.placed(failure);
        }
    }
}
