package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Outline;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.task.Tasks;
import dev.marquetry.internal.work.Resources;
import java.util.List;

/** Makes a verification's passes on a cluster, a portion at a time. What each finds is small, and adds up. */
final class ClusterVerification {

    private ClusterVerification() {}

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
        Examination found = tasks.gather(
                "Check the rewritten rows",
                after.rows(),
                portions,
                1,
                (some, number, own) -> some.stream()
                        .map(portion -> check(first.open(Portion.NOTHING, own), second.open(portion, own), order, own))
                        .reduce(Examination::followedBy)
                        .orElseThrow(),
                Examination::followedBy);
        Remark disorder = found.disorder(
                after, order, portions.stream().map(Portion::rows).toList(), resources);
        return Verification.of(new SchemaMatch(before, after), expected, found, disorder);
    }

    private static Digest digest(Dataset before, Dataset after, Resources resources) {
        return Digest.of(before, new SchemaMatch(before, after).before(), resources);
    }

    private static Examination check(Dataset before, Dataset after, List<Key> order, Resources resources) {
        return Examination.of(after, new SchemaMatch(before, after).after(), order, resources);
    }

    private static Digest sum(Digest first, Digest second) {
        first.add(second);
        return first;
    }
}
