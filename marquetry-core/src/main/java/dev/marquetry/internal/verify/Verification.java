package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison of two datasets found.
 *
 * @param columns how many leaves had their values compared
 */
public record Verification(long rowsBefore, long rowsAfter, int columns, List<Remark> remarks) {
    /**
     * Compares the rows of {@code before} with those of {@code after}, which has no filter or projection, and checks the
     * order and the metadata of {@code after}. Memory does not grow with the rows.
     *
     * @param order keys over the columns of {@code after}; none for no check
     */
    public static Verification of(Source before, Dataset after, List<Key> order, Resources resources) {
        resources.meter().begin(Meter.Phase.VERIFY, before.rows() + after.rows());
        if (resources.scheduler() != null && before instanceof Dataset dataset) {
            return ClusterVerification.run(dataset, after, order, resources);
        }
        SchemaMatch match = new SchemaMatch(before, after);
        Digest expected = Digest.of(before, match.before(), resources);
        Examination found = Examination.of(after, match.after(), order, resources);
        return of(match, expected, found, found.disorder(after, order, List.of(after.rows()), resources));
    }

    static Verification of(SchemaMatch match, Digest expected, Examination examined, @Nullable Remark disorder) {
        Digest found = examined.digest();
        List<Remark> remarks = new ArrayList<>(match.remarks());
        compareRows(expected, found, match.before(), remarks);
        if (disorder != null) {
            remarks.add(disorder);
        }
        remarks.addAll(examined.audit().remarks());
        return new Verification(expected.rows(), found.rows(), match.before().size(), remarks);
    }

    /** This, with one more remark. */
    public Verification with(Remark remark) {
        List<Remark> more = new ArrayList<>(remarks);
        more.add(remark);
        return new Verification(rowsBefore, rowsAfter, columns, more);
    }

    private static void compareRows(Digest before, Digest after, List<Operand> operands, List<Remark> remarks) {
        if (before.rows() != after.rows()) {
            String counts = "there are " + before.rows() + " rows before and " + after.rows() + " after";
            remarks.add(new Remark(Remark.Kind.ROWS, null, counts));
            return;
        }
        int known = remarks.size();
        for (int i = 0; i < operands.size(); i++) {
            if (!before.sameColumn(after, i)) {
                remarks.add(Remark.about(Remark.Kind.ROWS, operands.get(i).column(), "holds other values"));
            }
        }
        if (remarks.size() == known && !before.sameRows(after)) {
            String mixed = "each column alone holds the same values, but they are combined into other rows";
            remarks.add(new Remark(Remark.Kind.ROWS, null, mixed));
        }
    }
}
