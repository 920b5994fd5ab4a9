package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words the operating system's errors for the user. */
final class DiskFaults {
    /** The JDK has no exception for these errors, only the C library's text. */
    private static final String[][] REMEDIES = {
        {"No space left", "the disk is full. Free some space, or use another disk"},
        {"not enough space", "the disk is full. Free some space, or use another disk"},
        {"quota exceeded", "the disk quota is used up. Free some space, or use another disk"},
        {"File too large", "the file passes the size that the disk or ulimit -f allows. Write smaller files"},
        {"Read-only file system", "the disk is read-only. Use another one"},
        {"Too many open files", "too many files are open. Raise ulimit -n"},
        {"name too long", "the name is too long for the disk. Use a shorter one"},
        {"Not a directory", "a part of the path is not a folder. Check the path"},
        {"levels of symbolic links", "its symbolic links form a loop. Check the path"},
    };

    private DiskFaults() {}

    static Failure of(String action, Object location, IOException fault) {
        return of(action, location, fault, "");
    }

    static Failure of(String action, Object location, IOException fault, String furtherRemedy) {
        // An interrupt of one thread closes a channel under all the threads that share it.
        if (fault instanceof ClosedChannelException) {
            return Failure.cancelled();
        }
        return Failure.storage("cannot " + action + " " + location + ": " + explain(fault) + furtherRemedy, fault);
    }

    private static String explain(IOException fault) {
        if (fault instanceof NoSuchFileException) {
            return "no such file or folder. Check the path";
        }
        if (fault instanceof AccessDeniedException) {
            return "permission denied. Check the permissions of it and of its folders";
        }
        if (fault instanceof FileAlreadyExistsException || fault instanceof DirectoryNotEmptyException) {
            return "something else has taken that name. Move it away, or choose another name";
        }
        if (fault instanceof NotDirectoryException) {
            return "it is not a folder. Check the path";
        }
        String reason = String.valueOf(fault instanceof FileSystemException f ? f.getReason() : fault.getMessage());
        for (String[] remedy : REMEDIES) {
            if (reason.contains(remedy[0])) {
                return remedy[1];
            }
        }
        return reason + ". Check the disk, then try again";
    }
}
