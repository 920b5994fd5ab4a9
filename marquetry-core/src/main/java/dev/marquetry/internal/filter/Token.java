package dev.marquetry.internal.filter;

import dev.marquetry.internal.failure.Failure;

/**
 * One word, value or symbol of a filter.
 *
 * @param text as it was typed; for quoted text, what the quotes hold
 * @param position of its first character, from 0
 */
record Token(Kind kind, String text, int position) {
    enum Kind {
        /** A keyword, or a column's name with any quotes and dots. */
        WORD,
        NUMBER,
        TEXT,
        SYMBOL,
        END
    }

    private static final int SHOWN_LENGTH = 60;

    /** Whether this is a symbol, or a keyword in any case. */
    boolean is(String spelling) {
        return kind != Kind.TEXT && text.equalsIgnoreCase(spelling);
    }

    /** As a message quotes it. */
    String shown() {
        String shown = text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
        return kind == Kind.END ? "the end" : kind == Kind.TEXT ? "'" + shown + "'" : shown;
    }

    Failure fault(String problem) {
        return placed(Failure.usage(problem));
    }

    Failure placed(Failure failure) {
        return failure.at("--where, character " + (position + 1));
    }
}
