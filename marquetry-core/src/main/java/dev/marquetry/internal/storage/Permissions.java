package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Storage.Succession;
import java.io.IOException;
import java.util.List;

/** The rules by which successors take the access of old files, on any storage with POSIX modes and lists. */
public abstract class Permissions {
    private static final String MIXED = "";
    private static final int GROUP_AND_OTHER_BITS = 077;
    private static final int OTHER_BITS = 07;
    private static final int GROUP_ENTERS = 010;
    private static final int OTHERS_ENTER = 01;

    /** Who may use a file. An owner or group is empty for several files that do not share one. */
    public record Access(String owner, String group, int mode) {
        Access narrowedBy(Access other) {
            return new Access(
                    owner.equals(other.owner) ? owner : MIXED,
                    group.equals(other.group) ? group : MIXED,
                    mode & other.mode);
        }

        /** What is left of a file's access for those who must first enter a folder. */
        Access behind(Access folder) {
            boolean groupEnters = (folder.mode & GROUP_ENTERS) != 0;
            if (groupEnters && (folder.mode & OTHERS_ENTER) != 0) {
                return this;
            }
            int barred = groupEnters && folder.group.equals(group) ? OTHER_BITS : GROUP_AND_OTHER_BITS;
            return new Access(owner, group, mode & ~barred);
        }

        /** The mode that gives nobody more, whatever group the file has. */
        int modeForAnyGroup() {
            int shared = mode & (mode >> 3) & OTHER_BITS;
            return (mode & ~GROUP_AND_OTHER_BITS) | (shared << 3) | shared;
        }
    }

    protected abstract Access access(String location) throws IOException;

    /** Returns false if this user may not. */
    protected abstract boolean trySetOwner(String location, String owner) throws IOException;

    /** Returns false if this user may not. */
    protected abstract boolean trySetGroup(String location, String group) throws IOException;

    protected abstract void setMode(String location, int mode) throws IOException;

    protected abstract boolean isReadable(String location) throws IOException;

    /** Whether files have the same mode and access control list. */
    protected abstract boolean listsAlike(List<String> locations) throws IOException;

    /** Gives one file the mode and the access control list of another, or its lack of one. */
    protected abstract void copyList(String source, String target) throws IOException;

    /** {@code lists} tells whether any file or folder of the succession may have an access control list. */
    protected final void inherit(Succession succession, boolean lists) throws IOException {
        List<String> old = succession.old();
        String first = old.get(0);
        Access wanted = access(first);
        for (String other : old.subList(1, old.size())) {
            wanted = wanted.narrowedBy(access(other));
        }
        int unguardedMode = wanted.mode;
        for (String guard : succession.guards()) {
            wanted = wanted.behind(access(guard));
        }
        boolean mixedGroup = wanted.group.equals(MIXED);
        if (lists && (mixedGroup || wanted.mode != unguardedMode || !listsAlike(old))) {
            throw refusal(first, "access control lists apply here, and no one list is known to fit all the old files");
        }
        int mode = mixedGroup ? wanted.modeForAnyGroup() : wanted.mode;
        boolean groupMatters = lists || mode != wanted.modeForAnyGroup();
        for (String successor : succession.successors()) {
            Access given = access(successor);
            if (!given.group.equals(wanted.group)
                    && (mixedGroup || !trySetGroup(successor, wanted.group))
                    && groupMatters) {
                throw refusal(first, "its group cannot be kept, as you are not in it");
            }
            if (!given.owner.equals(wanted.owner)
                    && (wanted.owner.equals(MIXED) || !trySetOwner(successor, wanted.owner))) {
                requireReadable(old);
            }
            if (lists) {
                copyList(first, successor);
            } else if (given.mode != mode) {
                setMode(successor, mode);
            }
        }
    }

    /** Where the owner cannot be kept it is this user, who must not gain by that. */
    private void requireReadable(List<String> old) throws IOException {
        for (String location : old) {
            if (!isReadable(location)) {
                throw refusal(location, "its owner cannot be kept, and you may not read it");
            }
        }
    }

    public static Failure refusal(String location, String reason) {
        return Failure.storage(
                "replacing " + location + " could let more people read it: " + reason
                        + ". Write to a new output and set its permissions yourself",
                null);
    }
}
