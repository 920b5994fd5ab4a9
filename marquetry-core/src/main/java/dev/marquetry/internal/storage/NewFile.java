package dev.marquetry.internal.storage;

/** A file that is being written, as its owner sees it. */
public interface NewFile extends OutputFile {
    /** Gives up the file's descriptor until the next append. */
    void suspend();

    /** Ends the writing, and reports any write that failed late. The file can then be read and published. */
    void finish();

    /** Lets go of a file that will be deleted. Never fails. */
    void abort();
}
