package dev.marquetry.internal.work;

/** Where a job reports how far it has come. It is called from any worker, so it must be thread-safe and quick. */
public interface Meter {
    /** The total of a phase whose rows are still arriving. */
    long UNKNOWN = -1;

    /** Reports to no one. */
    Meter SILENT = new Meter() {
        @Override
        public void begin(Phase phase, long total) {}

        @Override
        public void advance(long count) {}
    };

    /** The stages of a job, in the order they come; a job skips those it does not need. */
    enum Phase {
        /** Reading footers, counted in files. All other phases count rows. */
        OPEN,
        /** Reading rows and ordering them into runs. A job without sort keys writes during this phase too. */
        READ,
        /** Merging runs that are too many into longer ones. */
        MERGE,
        WRITE,
        VERIFY
    }

    void begin(Phase phase, long total);

    void advance(long count);

    /** Whether this thread is inside a report, which the job cannot end before. */
    default boolean isReporting() {
        return false;
    }
}
