package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one reading of a rewritten dataset shows, or that of some consecutive portions of one.
 *
 * @param orders one for each portion, or none if no order is checked
 */
record Examination(Digest digest, List<OrderCheck.Outcome> orders, MetadataAudit.Outcome audit) {
    static Examination of(Dataset dataset, List<Operand> operands, List<Key> order, Resources resources) {
        Set<Integer> keyColumns = new HashSet<>();
        order.forEach(key -> keyColumns.add(key.column()));
        RowHasher hasher = new RowHasher(dataset, operands, keyColumns, resources);
        MetadataAudit audit = new MetadataAudit(dataset.files(), resources);
        List<OrderCheck.Outcome> orders = new ArrayList<>();
        if (order.isEmpty()) {
            return new Examination(hasher.digest(List.of(audit)), orders, audit.finish());
        }
        OrderCheck.Stripes check = new OrderCheck(dataset, order, resources).new Stripes(hasher.stripes());
        Digest digest = hasher.digest(List.of(audit, check));
        orders.add(check.outcome());
        return new Examination(digest, orders, audit.finish());
    }

    /** Uses up both. */
    Examination followedBy(Examination next) {
        digest.add(next.digest);
        orders.addAll(next.orders);
        return new Examination(digest, orders, audit.followedBy(next.audit));
    }

    /** The first row of the whole dataset that is out of order, or null, given the rows of each portion. */
    @Nullable
    Remark disorder(Dataset dataset, List<Key> order, List<Long> rows, Resources resources) {
        return order.isEmpty() ? null : new OrderCheck(dataset, order, resources).judge(orders, rows);
    }
}
