package dev.marquetry.internal.filter;

/** A value as it was typed. What it stands for depends on the column that it is compared with. */
record Literal(Type type, Token token) {
    enum Type {
        NULL,
        BOOLEAN,
        /** A number without an exponent. */
        DECIMAL,
        /** A number with an exponent, NaN or an infinity. */
        DOUBLE,
        TEXT,
        DATE,
        TIME,
        TIMESTAMP
    }

    String text() {
        return token.text();
    }

    boolean isNumber() {
        return type == Type.DECIMAL || type == Type.DOUBLE;
    }
}
