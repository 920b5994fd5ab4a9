package dev.marquetry.cli;

import dev.marquetry.Size;

/** What the launcher found out and decided before this JVM started. Without a launcher, the JVM's defaults hold. */
final class Launch {
    /** The rest of the old generation holds metadata, and arrays that were dropped but not yet collected. */
    private static final double BUDGET_SHARE = 0.8;

    private Launch() {}

    /** The width of the terminal on standard error, or 0 if there is none. Java can only ask about standard output. */
    static int terminalColumns() {
        return Integer.getInteger("marquetry.terminal", 0);
    }

    /** Java can only ask whether standard input and standard output are both terminals. */
    static boolean inputIsTerminal() {
        return Boolean.getBoolean("marquetry.keyboard");
    }

    /** The limit on the whole process that the heap was sized for. */
    static Size processMemory() {
        return new Size(Long.getLong("marquetry.memory", Runtime.getRuntime().maxMemory()));
    }

    /**
     * What a job's buffers may take of a limit on the whole process. They live in the old generation, beside the objects
     * of a remote store's client.
     */
    static Size budget(Size processMemory) {
        long heap = Math.min(Runtime.getRuntime().maxMemory(), processMemory.bytes());
        long old = heap - Long.getLong("marquetry.young", heap / 3);
        return new Size((long) ((old - Long.getLong("marquetry.libraries", 0)) * BUDGET_SHARE));
    }
}
