package dev.marquetry.internal.filter;

import java.util.List;

/** Cuts a filter into tokens. */
final class Lexer {
    private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "==");

    private final String text;
    private int position;

    Lexer(String text) {
        this.text = text;
    }

    Token next() {
        while (Character.isWhitespace(at(position))) {
            position++;
        }
        int start = position;
        char first = at(start);
        if (start == text.length()) {
            return new Token(Token.Kind.END, "", start);
        }
        if (first == '\'') {
            skipQuoted();
            return new Token(
                    Token.Kind.TEXT, text.substring(start + 1, position - 1).replace("''", "'"), start);
        }
        Token.Kind kind = Token.Kind.SYMBOL;
        if (isDigit(first) || (first == '.' && isDigit(at(start + 1)))) {
            kind = Token.Kind.NUMBER;
            skipNumber();
        } else if (isInName(first) || isNameQuote(first)) {
            kind = Token.Kind.WORD;
            skipName();
        } else {
            position += PAIRS.contains("" + first + at(start + 1)) ? 2 : 1;
        }
        return new Token(kind, text.substring(start, position), start);
    }

    /** Takes any letters too, so that {@code 10MB} is refused whole. */
    private void skipNumber() {
        for (char last = ' '; ; last = text.charAt(position++)) {
            char next = at(position);
            boolean signsExponent = (next == '+' || next == '-') && (last == 'e' || last == 'E');
            if (!isInName(next) && next != '.' && !signsExponent) {
                return;
            }
        }
    }

    private void skipName() {
        while (true) {
            if (isNameQuote(at(position))) {
                skipQuoted();
            } else {
                while (isInName(at(position))) {
                    position++;
                }
            }
            if (at(position) != '.') {
                return;
            }
            position++;
        }
    }

    /** A doubled quote stands for itself. */
    private void skipQuoted() {
        int start = position;
        char quote = text.charAt(start);
        do {
            position = text.indexOf(quote, position + 1) + 1;
            if (position == 0) {
                throw new Token(Token.Kind.SYMBOL, "", start)
                        .fault("this " + quote + " is never closed; to put one inside quotes, double it");
            }
        } while (at(position) == quote);
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isInName(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || Character.isSurrogate(character);
    }

    private static boolean isNameQuote(char character) {
        return character == '"' || character == '`';
    }
}
