package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.DatasetRequest;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.verify.Remark;
import dev.marquetry.internal.verify.Verification;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;

/** Compares a rewrite with what it was made from: on request, or before a job publishes its output. */
public final class VerifyJob {
    private VerifyJob() {}

    public static Verification run(
            InputSettings before, String after, List<KeySetting> order, Storage storage, Meter meter) {
        return Jobs.run(before, storage, meter, resources -> {
            Dataset original = Jobs.open(before, resources);
            return verify(
                    original,
                    Dataset.open(DatasetRequest.of(Jobs.locate(List.of(after), resources)), resources),
                    order,
                    resources);
        });
    }

    /**
     * Fails unless a job's staged output is a true rewrite of its input.
     *
     * @param order keys that the output has as columns
     * @return notes for the user
     */
    static List<String> requireTrue(Source input, Dataset staged, List<KeySetting> order, Resources resources) {
        List<String> notes = new ArrayList<>();
        for (Remark remark : verify(input, staged, order, resources).remarks()) {
            if (remark.kind().fails()) {
                throw Failure.storage(
                        "the output failed verification, so nothing was published or replaced: " + remark.message()
                                + ". Check the disk and run the job again; if it fails the same way, please report it",
                        null);
            }
            if (remark.kind() == Remark.Kind.NOTE) {
                notes.add(remark.message());
            }
        }
        return notes;
    }

    private static Verification verify(Source before, Dataset after, List<KeySetting> order, Resources resources) {
        List<Key> keys = new ArrayList<>();
        for (KeySetting key : order) {
            if (key.hilbert()) {
                // The curve runs over ranks from a sample of the input, which the output does not record.
                String unchecked = "the order from hilbert(" + String.join(",", key.columns()) + ") on is not checked";
                return Verification.of(before, after, keys, resources).with(Remark.note(unchecked));
            }
            Column column = ColumnLookup.sortKey(after.schema(), key.columns().get(0));
            keys.add(new Key(column.index(), column.order(), key.descending(), key.nullsFirst()));
        }
        return Verification.of(before, after, keys, resources);
    }
}
