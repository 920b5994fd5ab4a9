package dev.marquetry.internal.engine.run;

/** The rows of a block from {@code from} up to {@code to}. */
public record Slice(Block block, int from, int to) {
    public int rows() {
        return to - from;
    }
}
