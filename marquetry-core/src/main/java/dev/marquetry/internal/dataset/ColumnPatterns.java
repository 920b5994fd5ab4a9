package dev.marquetry.internal.dataset;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** Finds the fields that a name or a pattern means. Outside quotes, {@code *} and {@code ?} match within one name. */
final class ColumnPatterns {
    private ColumnPatterns() {}

    /** At least one field, in the schema's order. */
    static List<Field> find(Schema schema, String term) {
        Field exact = schema.root().child(term);
        if (!hasWildcard(term)) {
            return List.of(ColumnLookup.field(schema, term));
        }
        if (exact != null) {
            return List.of(exact);
        }
        List<Field> matches = List.of(schema.root());
        for (String part : ColumnNames.split(term, '.')) {
            boolean quoted = part.startsWith("\"") || part.startsWith("`");
            String pattern = quoted ? ColumnNames.parse(part).get(0) : part;
            List<Field> deeper = new ArrayList<>();
            for (Field parent : matches) {
                for (Field child : parent.children()) {
                    if (quoted ? child.name().equals(pattern) : matches(pattern, child.name())) {
                        deeper.add(child);
                    }
                }
            }
            matches = deeper;
        }
        if (matches.isEmpty()) {
            throw Failure.usage("no column matches " + term + "; check its spelling and case");
        }
        return matches;
    }

    private static boolean hasWildcard(String term) {
        return term.indexOf('*') >= 0 || term.indexOf('?') >= 0;
    }

    /** On a mismatch only the last star takes one more character, so no pattern is slow. */
    private static boolean matches(String pattern, String name) {
        int[] wanted = pattern.codePoints().toArray();
        int[] given = name.codePoints().toArray();
        int at = 0;
        int afterStar = -1;
        int resume = 0;
        for (int next = 0; next < given.length; ) {
            if (at < wanted.length && wanted[at] == '*') {
                afterStar = ++at;
                resume = next;
            } else if (at < wanted.length && (wanted[at] == '?' || wanted[at] == given[next])) {
                at++;
                next++;
            } else if (afterStar >= 0) {
                at = afterStar;
                next = ++resume;
            } else {
                return false;
            }
        }
        while (at < wanted.length && wanted[at] == '*') {
            at++;
        }
        return at == wanted.length;
    }
}
