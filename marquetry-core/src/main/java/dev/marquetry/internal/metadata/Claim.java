package dev.marquetry.internal.metadata;

import dev.marquetry.internal.failure.Failure;
import java.io.Serializable;

/**
 * What any number of files say on one point: the lowest and the highest value, each with the first file by name that
 * gives it. That is enough to tell whether they agree and to name two that do not, in whatever order they came.
 *
 * @param position the earliest place of the point in a file's list of such points
 */
record Claim(String low, String lowFile, String high, String highFile, int position) implements Serializable {
    static Claim of(String value, String file, int position) {
        return new Claim(value, file, value, file, position);
    }

    boolean agreed() {
        return low.equals(high);
    }

    Claim unite(Claim other) {
        Claim lower = wins(low.compareTo(other.low), lowFile, other.lowFile) ? this : other;
        Claim higher = wins(other.high.compareTo(high), highFile, other.highFile) ? this : other;
        // Equal values share one string, which may be as long as a schema.
        String highest = higher.high.equals(lower.low) ? lower.low : higher.high;
        return new Claim(lower.low, lower.lowFile, highest, higher.highFile, Math.min(position, other.position));
    }

    private static boolean wins(int order, String file, String otherFile) {
        return order < 0 || (order == 0 && file.compareTo(otherFile) <= 0);
    }

    /** For points that decide what stored values mean, of which one footer can give only one account. */
    void requireAgreement(String point) {
        if (!agreed()) {
            throw refusal(point, low, high);
        }
    }

    Failure refusal(String point, String lowInWords, String highInWords) {
        return Failure.unsupported(point + " is " + brief(lowInWords) + " in " + lowFile + " but "
                + brief(highInWords) + " in " + highFile
                + ", so merging them would change what their values mean; rewrite each kind of file on its own");
    }

    private static String brief(String value) {
        return value.length() <= 80 ? value : value.substring(0, 77) + "...";
    }
}
