package dev.marquetry.internal.filter;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses a filter by recursive descent, with SQL's precedence: {@code NOT}, then {@code AND}, then {@code OR}. */
final class Parser {
    /** Bounds the recursion of everything that walks a filter. */
    private static final int MAX_DEPTH = 100;

    private static final List<String> OPERATORS = List.of("=", "==", "!=", "<>", "<", "<=", ">", ">=");
    private static final List<String> RESERVED = List.of("AND", "OR", "NOT", "IN", "IS", "BETWEEN");
    private static final String VALUE = "a value such as 1.5, 'text' or DATE '2024-01-31'";

    private final Lexer lexer;
    private Token next;
    private Token afterNext;
    private int depth;

    Parser(String text) {
        lexer = new Lexer(text);
        next = lexer.next();
        afterNext = lexer.next();
    }

    Expression parse() {
        Expression whole = junction(false);
        if (next.kind() != Token.Kind.END) {
            throw expected("AND, OR or the end");
        }
        return whole;
    }

    private Expression junction(boolean all) {
        List<Expression> parts = new ArrayList<>();
        do {
            parts.add(all ? term() : junction(true));
        } while (accept(all ? "AND" : "OR"));
        return parts.size() == 1 ? parts.get(0) : new Expression.Junction(all, parts);
    }

    private Expression term() {
        if (!next.is("NOT") && !next.is("(")) {
            return startsLiteral() ? afterLiteral(literal()) : afterName(name());
        }
        if (++depth > MAX_DEPTH) {
            throw next.fault("the filter is nested more than " + MAX_DEPTH + " deep; write it flatter");
        }
        Expression inner;
        if (take().is("NOT")) {
            inner = new Expression.Not(term());
        } else {
            inner = junction(false);
            require(")", "AND, OR or )");
        }
        depth--;
        return inner;
    }

    private Expression afterLiteral(Literal literal) {
        if (isOperator()) {
            return comparison(take().text(), literal, name(), true);
        }
        if (literal.type() != Literal.Type.BOOLEAN && literal.type() != Literal.Type.NULL) {
            throw expected("a comparison such as = or <");
        }
        return new Expression.Truth(
                literal.type() == Literal.Type.NULL ? null : literal.token().is("TRUE"));
    }

    private Expression afterName(Token name) {
        if (isOperator()) {
            String operator = take().text();
            // NaN and inf are names, unless a name stands opposite.
            return isNonFinite(name) && !startsLiteral() && !isNonFinite(next)
                    ? comparison(operator, new Literal(Literal.Type.DOUBLE, name), name(), true)
                    : comparison(operator, literal(), name, false);
        }
        boolean is = accept("IS");
        boolean negated = accept("NOT");
        Expression test;
        if (is) {
            require("NULL", "NULL");
            test = new Expression.IsNull(name);
        } else if (accept("IN")) {
            test = in(name);
        } else if (accept("BETWEEN")) {
            test = between(name);
        } else if (!negated && (next.is("AND") || next.is("OR") || next.is(")") || next.kind() == Token.Kind.END)) {
            test = new Expression.Flag(name);
        } else {
            throw expected(negated ? "IN or BETWEEN" : "a comparison, IN, BETWEEN or IS NULL");
        }
        return negated ? new Expression.Not(test) : test;
    }

    private Expression in(Token name) {
        require("(", "(");
        List<Literal> literals = new ArrayList<>();
        do {
            literals.add(literal());
        } while (accept(","));
        require(")", "a comma or )");
        List<Expression> equalities = new ArrayList<>();
        for (Literal literal : ofOneType(literals)) {
            equalities.add(comparison("=", literal, name, false));
        }
        return new Expression.Junction(false, equalities);
    }

    private Expression between(Token name) {
        Literal low = literal();
        require("AND", "AND");
        List<Literal> ends = ofOneType(List.of(low, literal()));
        return new Expression.Junction(
                true, List.of(comparison(">=", ends.get(0), name, false), comparison("<=", ends.get(1), name, false)));
    }

    /** As in SQL, one double among numbers makes doubles of them all. */
    private static List<Literal> ofOneType(List<Literal> literals) {
        boolean doubles = false;
        for (Literal literal : literals) {
            doubles |= literal.type() == Literal.Type.DOUBLE;
        }
        List<Literal> alike = new ArrayList<>();
        for (Literal literal : literals) {
            alike.add(doubles && literal.isNumber() ? new Literal(Literal.Type.DOUBLE, literal.token()) : literal);
        }
        return alike;
    }

    private static Expression comparison(String operator, Literal literal, Token name, boolean literalFirst) {
        boolean unequal = operator.equals("!=");
        boolean less = unequal || operator.contains("<");
        boolean greater = unequal || operator.contains(">");
        return new Expression.Comparison(
                name,
                literal,
                literalFirst ? greater : less,
                !unequal && operator.contains("="),
                literalFirst ? less : greater);
    }

    private Token name() {
        if (next.kind() != Token.Kind.WORD || startsLiteral() || RESERVED.contains(keyword())) {
            throw expected("a column");
        }
        return take();
    }

    private boolean startsLiteral() {
        return next.is("-") || next.is("+") || next.kind() == Token.Kind.NUMBER || wordOrTextType() != null;
    }

    private Literal.@Nullable Type wordOrTextType() {
        boolean beforeText = afterNext.kind() == Token.Kind.TEXT;
        return switch (keyword()) {
            case "NULL" -> Literal.Type.NULL;
            case "TRUE", "FALSE" -> Literal.Type.BOOLEAN;
            case "DATE" -> beforeText ? Literal.Type.DATE : null;
            case "TIME" -> beforeText ? Literal.Type.TIME : null;
            case "TIMESTAMP", "TIMESTAMPTZ" -> beforeText ? Literal.Type.TIMESTAMP : null;
            default -> next.kind() == Token.Kind.TEXT ? Literal.Type.TEXT : null;
        };
    }

    private Literal literal() {
        Literal.Type type = wordOrTextType();
        if (type != null) {
            Token first = take();
            boolean prefix = type == Literal.Type.DATE || type == Literal.Type.TIME || type == Literal.Type.TIMESTAMP;
            return new Literal(type, prefix ? take() : first);
        }
        int position = next.position();
        String sign = next.is("-") || next.is("+") ? take().text() : "";
        if (next.kind() != Token.Kind.NUMBER && !isNonFinite(next)) {
            throw next.kind() == Token.Kind.WORD && !RESERVED.contains(keyword())
                    ? next.fault("expected " + VALUE + ", but found the name " + next.shown()
                            + "; text goes in single quotes, and two columns cannot be compared")
                    : expected(VALUE);
        }
        boolean isDouble =
                isNonFinite(next) || next.text().contains("e") || next.text().contains("E");
        return new Literal(
                isDouble ? Literal.Type.DOUBLE : Literal.Type.DECIMAL,
                new Token(Token.Kind.NUMBER, sign + take().text(), position));
    }

    private static boolean isNonFinite(Token token) {
        return token.is("NaN") || token.is("inf") || token.is("Infinity");
    }

    private boolean isOperator() {
        return next.kind() == Token.Kind.SYMBOL && OPERATORS.contains(next.text());
    }

    private String keyword() {
        return next.kind() == Token.Kind.WORD ? next.text().toUpperCase(Locale.ROOT) : "";
    }

    private Token take() {
        Token taken = next;
        next = afterNext;
        afterNext = lexer.next();
        return taken;
    }

    private boolean accept(String spelling) {
        boolean found = next.is(spelling);
        if (found) {
            take();
        }
        return found;
    }

    private void require(String spelling, String wanted) {
        if (!accept(spelling)) {
            throw expected(wanted);
        }
    }

    private Failure expected(String wanted) {
        return next.fault("expected " + wanted + ", but found " + next.shown());
    }
}
