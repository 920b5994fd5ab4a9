package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.OutputFile;

/** An unfinished file that can give up its descriptor. */
public interface Suspendable extends OutputFile {
    /** Gives up the file's descriptor until the next append, which goes on in the same file. */
    void suspend();

    /** Ends the writing. */
    void seal();
}
