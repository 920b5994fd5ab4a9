package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** A path with wildcards: the folder that precedes the first, and a pattern for each name below it. */
final class Glob {
    private static final String ANY_DEPTH = "**";

    private final String text;
    private final String base;
    private final List<String> patterns = new ArrayList<>();
    private final List<PathMatcher> matchers = new ArrayList<>();

    Glob(String text) {
        this.text = text;
        int slash = text.lastIndexOf('/', firstWildcard(text));
        this.base = slash < 0 ? "." : text.substring(0, slash + 1);
        for (String pattern : text.substring(slash + 1).split("/", -1)) {
            if (!pattern.isEmpty()) {
                patterns.add(pattern);
                matchers.add(compile(pattern));
            }
        }
    }

    static boolean isGlob(String text) {
        return firstWildcard(text) < text.length();
    }

    private static int firstWildcard(String text) {
        int index = 0;
        while (index < text.length() && "*?[{".indexOf(text.charAt(index)) < 0) {
            index++;
        }
        return index;
    }

    private PathMatcher compile(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException e) {
            throw Failure.usage(text + " does not exist, and is not a valid glob: " + e.getDescription()
                    + ". Close each [ and { within one name, or put \\ before it");
        }
    }

    String base() {
        return base;
    }

    /** The states of a match, before any name. A state is how many patterns have been met. */
    BitSet start() {
        BitSet states = new BitSet();
        reach(0, states);
        return states;
    }

    /** The states after one more name. As in a shell, a hidden name is matched only where its start is spelled out. */
    BitSet step(BitSet states, FileEntry entry) {
        String name = entry.name();
        boolean hidden = Listing.isHidden(entry);
        BitSet next = new BitSet();
        for (int at = states.nextSetBit(0); at >= 0 && at < patterns.size(); at = states.nextSetBit(at + 1)) {
            String pattern = patterns.get(at);
            if (hidden && pattern.charAt(0) != name.charAt(0)) {
                continue;
            }
            if (pattern.equals(ANY_DEPTH)) {
                reach(at, next);
            } else if (matchers.get(at).matches(Path.of(name))) {
                reach(at + 1, next);
            }
        }
        return next;
    }

    boolean isMatch(BitSet states) {
        return states.get(patterns.size());
    }

    private void reach(int state, BitSet states) {
        states.set(state);
        if (state < patterns.size() && patterns.get(state).equals(ANY_DEPTH)) {
            reach(state + 1, states);
        }
    }
}
