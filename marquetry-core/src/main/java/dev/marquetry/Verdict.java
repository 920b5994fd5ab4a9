package dev.marquetry;

import dev.marquetry.internal.verify.Verification;
import java.util.List;

/** What {@link Job#verifyAgainst(String)} found. Immutable. */
public final class Verdict {
    private final Verification verification;
    private final List<Finding> findings;

    Verdict(Verification verification) {
        this.verification = verification;
        this.findings = verification.remarks().stream().map(Finding::new).toList();
    }

    /** Whether the rewrite is right: no finding {@linkplain Finding#fails fails}. */
    public boolean passed() {
        return findings.stream().noneMatch(Finding::fails);
    }

    /** The rows of the job's input, after any filter. */
    public long rowsBefore() {
        return verification.rowsBefore();
    }

    /** The rows of the rewrite. */
    public long rowsAfter() {
        return verification.rowsAfter();
    }

    /** The leaf columns whose values were compared. */
    public int columns() {
        return verification.columns();
    }

    /** All that was found. Findings about columns come in the order of the input's schema. */
    public List<Finding> findings() {
        return findings;
    }

    /** The findings of one kind. */
    public List<Finding> findings(Finding.Kind kind) {
        return findings.stream().filter(finding -> finding.kind() == kind).toList();
    }

    @Override
    public String toString() {
        return "Verdict[passed=" + passed() + ", findings=" + findings + "]";
    }
}
