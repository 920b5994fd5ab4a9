package dev.marquetry.cli;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;

/**
 * A fault in a layout, and its remedy.
 *
 * @param kind a fixed word, for scripts
 * @param arguments those of the command that mends it
 */
record Advice(String kind, String reason, List<String> arguments) {
    private static final String PLAIN_PUNCTUATION = "_-./,:=@+%";

    /** The command, to paste into a shell. */
    String command() {
        StringJoiner line = new StringJoiner(" ").add("marquetry");
        for (String argument : arguments) {
            line.add(quote(argument));
        }
        return line.toString();
    }

    /** Whether the next advice has another command. A report gives a shared one once, after all its reasons. */
    boolean endsRunIn(List<Advice> all) {
        int next = all.indexOf(this) + 1;
        return next == all.size() || !all.get(next).arguments.equals(arguments);
    }

    private static String quote(String word) {
        if (!Text.escape(word).equals(word)) {
            return dollarQuote(word);
        }
        for (int i = 0; i < word.length(); i++) {
            char next = word.charAt(i);
            // A leading = is expanded by zsh.
            if ((!Character.isLetterOrDigit(next) && PLAIN_PUNCTUATION.indexOf(next) < 0) || word.startsWith("=")) {
                return "'" + word.replace("'", "'\\''") + "'";
            }
        }
        return word;
    }

    /** Control characters cannot be shown as they are, so they are spelled in octal. */
    private static String dollarQuote(String word) {
        StringBuilder quoted = new StringBuilder("$'");
        for (byte next : word.getBytes(StandardCharsets.UTF_8)) {
            if (next < ' ' || next > '~' || next == '\'' || next == '\\') {
                quoted.append('\\').append(Integer.toOctalString(0x200 | (next & 0xFF)), 1, 4);
            } else {
                quoted.append((char) next);
            }
        }
        return quoted.append('\'').toString();
    }
}
