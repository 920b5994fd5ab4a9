package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Outline;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.remote.Tasks;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;

/** Makes a verification's passes on a cluster, a portion at a time. What each finds is small, and adds up. */
final class ClusterVerification {

    private ClusterVerification() {}

    /** What consecutive portions of the rewritten side show; {@code orders} has one for each, or none. */
    private record Findings(Digest digest, List<OrderCheck.Outcome> orders, MetadataAudit.Outcome audit) {
        Findings followedBy(Findings next) {
            orders.addAll(next.orders);
            return new Findings(sum(digest, next.digest), orders, audit.followedBy(next.audit));
        }
    }

    static Verification run(Dataset before, Dataset after, List<Key> order, Resources resources) {
        Tasks tasks = new Tasks(resources);
        Outline first = before.outline();
        Outline second = after.outline();
        Digest expected = tasks.gather(
                "Hash the original rows",
                before.rows(),
                Portion.of(before, tasks.scheduler()),
                1,
                (some, number, own) -> some.stream()
                        .map(portion -> digest(first.open(portion, own), second.open(Portion.NOTHING, own), own))
                        .reduce(ClusterVerification::sum)
                        .orElseThrow(),
                ClusterVerification::sum);
        List<Portion> portions = Portion.of(after, tasks.scheduler());
        Findings found = tasks.gather(
                "Check the rewritten rows",
                (order.isEmpty() ? 2 : 3) * after.rows(),
                portions,
                1,
                (some, number, own) -> some.stream()
                        .map(portion -> check(first.open(Portion.NOTHING, own), second.open(portion, own), order, own))
                        .reduce(Findings::followedBy)
                        .orElseThrow(),
                Findings::followedBy);
        Remark disorder = order.isEmpty() ? null : OrderCheck.join(after, order, portions, found.orders, resources);
        return Verification.of(new SchemaMatch(before, after), expected, found.digest, disorder, found.audit);
    }

    private static Digest digest(Dataset before, Dataset after, Resources resources) {
        return Digest.of(before, new SchemaMatch(before, after).before(), resources);
    }

    private static Findings check(Dataset before, Dataset after, List<Key> order, Resources resources) {
        Digest digest = Digest.of(after, new SchemaMatch(before, after).after(), resources);
        List<OrderCheck.Outcome> orders = new ArrayList<>();
        if (!order.isEmpty()) {
            orders.add(OrderCheck.scan(after, order, resources));
        }
        return new Findings(digest, orders, MetadataAudit.run(after, resources));
    }

    private static Digest sum(Digest first, Digest second) {
        first.add(second);
        return first;
    }
}
