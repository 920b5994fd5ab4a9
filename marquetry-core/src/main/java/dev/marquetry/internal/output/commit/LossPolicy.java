package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;

/**
 * Guards against a job that works as asked, and destroys data by that.
 *
 * @param dropsData the job leaves out some rows or columns of a file that it reads
 * @param allowed the user has accepted the loss
 */
public record LossPolicy(boolean dropsData, boolean allowed) {
    /** For a job that is about to rewrite its own input. */
    public void checkInPlace(String target) {
        if (dropsData && !allowed) {
            throw Failure.usage("rewriting " + target + " in place would delete for good the rows or columns that the"
                    + " job leaves out. Write to another output, or add --allow-loss");
        }
    }

    /** For a job that has no rows, and is about to replace data other than its input. */
    public void checkEmpty(String target) {
        if (!allowed) {
            throw Failure.usage("the job gave no rows, so the data in " + target + " would be replaced with nothing."
                    + " Check the input and --where, or add --allow-loss");
        }
    }
}
