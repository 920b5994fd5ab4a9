package dev.marquetry;

/** The stages of a job, in the order they come. A job skips those it does not need. */
public enum Phase {
    /** Reading footers. It counts files; every other phase counts rows. */
    OPEN,
    /** Reading rows and ordering them into runs. A job without sort keys also writes during this phase. */
    READ,
    /** Merging runs into longer ones, when the memory is small for the input. */
    MERGE,
    /** Writing the output. */
    WRITE,
    /** Comparing the output with the input. */
    VERIFY;

    /** The name in lower case. */
    @Override
    public String toString() {
        return Words.of(this);
    }
}
