package dev.marquetry.internal.filter;

import dev.marquetry.internal.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed filter, whose names and values have no types yet. {@code IN} and {@code BETWEEN} are spelled out. */
public sealed interface Expression {
    /** Faults of syntax are usage failures that give the position. */
    static Expression parse(String text) {
        return new Parser(text).parse();
    }

    /** The condition under which this is true, and so neither false nor null. */
    default Condition bind(Schema schema) {
        return new Binder(schema, false).bind(this, false);
    }

    /** A condition that holds at least wherever this is true: what does not fit the schema is taken to pass. */
    default Condition bindLoosely(Schema schema) {
        return new Binder(schema, true).bind(this, false);
    }

    /** {@code AND} if {@code all}, else {@code OR}. */
    record Junction(boolean all, List<Expression> parts) implements Expression {}

    /** {@code NOT}. */
    record Not(Expression operand) implements Expression {}

    /** True for a column's values below, equal to or above a literal, as the flags say. */
    record Comparison(Token name, Literal literal, boolean below, boolean equal, boolean above) implements Expression {}

    /** {@code IS NULL}. */
    record IsNull(Token name) implements Expression {}

    /** A boolean column on its own. */
    record Flag(Token name) implements Expression {}

    /** {@code TRUE}, {@code FALSE} or {@code NULL} on its own. */
    record Truth(@Nullable Boolean value) implements Expression {}
}
