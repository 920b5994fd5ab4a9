package dev.marquetry.internal.storage;

/** A file that is being written, as its owner sees it. */
public interface NewFile extends OutputFile {
    /** Gives up the file's descriptor until the next append. */
    void suspend();

    /** Ends the writing, and reports any write that failed late. The file can then be read and published. */
    void finish();

    /**
     * Lets a storage that sends files in the background go on with the end of this one. Returns false if this storage
     * does not. Either way {@link #finish} must follow, unless {@code whenDurable} has been run, on any thread.
     */
    default boolean finishLater(Runnable whenDurable) {
        return false;
    }

    /** Lets go of a file that will be deleted. Never fails. */
    void abort();
}
