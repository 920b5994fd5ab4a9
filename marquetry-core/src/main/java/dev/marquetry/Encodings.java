package dev.marquetry;

/** Which page encodings the output may use. */
public enum Encodings {
    /** Dictionary and PLAIN, which every reader knows, and a delta encoding only where that input column had it. */
    PORTABLE,
    /** Delta encodings too, wherever they are smaller. */
    COMPACT;

    /** Reads {@code portable} or {@code compact}, in any case. */
    public static Encodings parse(String text) {
        return Words.choose(text, "set of encodings", values());
    }

    /** The word that {@link #parse} reads. */
    @Override
    public String toString() {
        return Words.of(this);
    }
}
