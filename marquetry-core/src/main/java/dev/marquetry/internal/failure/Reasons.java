package dev.marquetry.internal.failure;

/** Quotes the errors of other systems, such as Hadoop and Spark, in our own messages. */
public final class Reasons {
    private Reasons() {}

    /**
     * The first line, as the rest of a server's error is its stack trace, without its full stop. A URL loses its
     * password and its query, which may be a signature, and control characters become spaces.
     */
    public static String of(Throwable fault) {
        return String.valueOf(fault.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\p{Cc}", " ")
                .replaceAll("://[^\\s/:@]*:(?!\\d*/)\\S*@", "://")
                .replaceAll("(://[^\\s?]*)\\?[^\\s=]*=\\S*", "$1")
                .replaceFirst("\\.$", "");
    }
}
