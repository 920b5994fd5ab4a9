package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

/** Values that move as short codes into their column's shared dictionary. */
public record Coded(Integers codes, SharedDictionary dictionary) implements Values {
    /** The value of each code, where the dictionary is a list that no other thread uses. */
    public Binaries listed() {
        return ((MergedDictionary) dictionary).entries();
    }

    @Override
    public int size() {
        return codes.size();
    }

    @Override
    public Coded select(Selection selection, Arena arena) {
        return new Coded(codes.select(selection, arena), dictionary);
    }

    @Override
    public void clear() {
        codes.clear();
    }
}
