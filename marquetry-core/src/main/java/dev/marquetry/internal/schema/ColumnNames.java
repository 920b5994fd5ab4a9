package dev.marquetry.internal.schema;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.List;

/**
 * The syntax of the column names that users type. Dots part the fields of a struct. A part in double quotes or
 * backticks is taken literally, and its own quote character is doubled inside it.
 */
public final class ColumnNames {
    private ColumnNames() {}

    /** Splits at each separator outside quotes and parentheses. Pieces are trimmed, keep their quotes and may be empty. */
    public static List<String> split(String text, char separator) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int depth = 0;
        int position = 0;
        while (position < text.length() && depth >= 0) {
            char next = text.charAt(position);
            if (next == separator && depth == 0) {
                pieces.add(text.substring(start, position).strip());
                start = position + 1;
            }
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            position = isQuote(next) ? afterQuoted(text, position) : position + 1;
        }
        if (depth != 0) {
            throw Failure.usage(
                    "the parentheses in " + text + " do not match; put a column name that holds one in double quotes");
        }
        pieces.add(text.substring(start).strip());
        return pieces;
    }

    /** Spells a path as users must type it. */
    public static String quote(List<String> path) {
        List<String> parts = new ArrayList<>();
        for (String name : path) {
            parts.add(isPlain(name) ? name : '"' + name.replace("\"", "\"\"") + '"');
        }
        return String.join(".", parts);
    }

    /** The path that a typed name spells: the reverse of {@link #quote}. */
    public static List<String> parse(String typedName) {
        List<String> path = new ArrayList<>();
        int start = 0;
        while (start <= typedName.length()) {
            int end;
            if (start < typedName.length() && isQuote(typedName.charAt(start))) {
                end = afterQuoted(typedName, start);
                if (end < typedName.length() && typedName.charAt(end) != '.') {
                    throw badQuotes(typedName);
                }
                String quote = typedName.substring(start, start + 1);
                path.add(typedName.substring(start + 1, end - 1).replace(quote + quote, quote));
            } else {
                int dot = typedName.indexOf('.', start);
                end = dot < 0 ? typedName.length() : dot;
                path.add(typedName.substring(start, end));
            }
            start = end + 1;
        }
        return path;
    }

    /** The position after the quote that closes the one at {@code open}. */
    private static int afterQuoted(String text, int open) {
        char quote = text.charAt(open);
        int position = open;
        do {
            position = text.indexOf(quote, position + 1) + 1;
            if (position == 0) {
                throw badQuotes(text);
            }
        } while (position < text.length() && text.charAt(position) == quote);
        return position;
    }

    private static Failure badQuotes(String text) {
        return Failure.usage("the quotes in " + text
                + " do not enclose a whole name; write \"a.b\" for a.b, and \"a\"\"b\" for a\"b");
    }

    private static boolean isQuote(char character) {
        return character == '"' || character == '`';
    }

    private static boolean isPlain(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!Character.isLetterOrDigit(name.charAt(i)) && name.charAt(i) != '_') {
                return false;
            }
        }
        return !name.isEmpty();
    }
}
