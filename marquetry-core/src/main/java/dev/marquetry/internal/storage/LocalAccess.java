package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Storage.Succession;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Hands the owner, group, mode and access control list of old files on to their successors. */
final class LocalAccess {
    static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final int MIXED = -1;
    private static final int MODE_BITS = 07777;
    private static final int GROUP_AND_OTHER_BITS = 077;
    private static final int OTHER_BITS = 07;
    private static final int GROUP_ENTERS = 010;
    private static final int OTHERS_ENTER = 01;
    private static final int STICKY = 01000;

    /** Who may use a file. An owner or group is {@link #MIXED} for several files that do not share one. */
    private record Access(int owner, int group, int mode) {
        static Access of(String location) throws IOException {
            Map<String, Object> found = Files.readAttributes(Path.of(location), "unix:uid,gid,mode");
            return new Access(number(found, "uid"), number(found, "gid"), number(found, "mode") & MODE_BITS);
        }

        private static int number(Map<String, Object> attributes, String name) {
            return (Integer) Objects.requireNonNull(attributes.get(name));
        }

        Access narrowedBy(Access other) {
            return new Access(
                    owner == other.owner ? owner : MIXED, group == other.group ? group : MIXED, mode & other.mode);
        }

        /** What is left of a file's access for those who must first enter a folder. */
        Access behind(Access folder) {
            boolean groupEnters = (folder.mode & GROUP_ENTERS) != 0;
            if (groupEnters && (folder.mode & OTHERS_ENTER) != 0) {
                return this;
            }
            int barred = groupEnters && folder.group == group ? OTHER_BITS : GROUP_AND_OTHER_BITS;
            return new Access(owner, group, mode & ~barred);
        }

        /** The mode that gives nobody more, whatever group the file has. */
        int modeForAnyGroup() {
            int shared = mode & (mode >> 3) & OTHER_BITS;
            return (mode & ~GROUP_AND_OTHER_BITS) | (shared << 3) | shared;
        }
    }

    private LocalAccess() {}

    /** Permissions for a new file, such as {@code rw-------}, where the system has them. */
    static FileAttribute<?>[] atCreation(String permissions) {
        return UNIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    static void inherit(List<Succession> successions) throws IOException {
        // Successors count too: they may have been given a list by their folder.
        Set<String> all = new LinkedHashSet<>();
        for (Succession succession : successions) {
            all.addAll(succession.old());
            all.addAll(succession.guards());
            all.addAll(succession.successors());
        }
        boolean lists = UNIX && PosixAcls.anyAmong(new ArrayList<>(all));
        for (Succession succession : successions) {
            if (UNIX) {
                inheritOnUnix(succession, lists);
            } else {
                inheritOnWindows(succession);
            }
        }
    }

    private static void inheritOnUnix(Succession succession, boolean lists) throws IOException {
        List<String> old = succession.old();
        String first = old.get(0);
        Access wanted = Access.of(first);
        for (String other : old.subList(1, old.size())) {
            wanted = wanted.narrowedBy(Access.of(other));
        }
        int unguardedMode = wanted.mode;
        for (String guard : succession.guards()) {
            wanted = wanted.behind(Access.of(guard));
        }
        if (lists && (wanted.group == MIXED || wanted.mode != unguardedMode || !PosixAcls.alike(old))) {
            throw refusal(first, "access control lists apply here, and no one list is known to fit all the old files");
        }
        int mode = wanted.group == MIXED ? wanted.modeForAnyGroup() : wanted.mode;
        for (String successor : succession.successors()) {
            Access given = Access.of(successor);
            boolean groupMatters = lists || mode != wanted.modeForAnyGroup();
            if (given.group != wanted.group && !tryChange(successor, "unix:gid", wanted.group) && groupMatters) {
                throw refusal(first, "its group cannot be kept, as you are not in it");
            }
            // Where the owner cannot be kept it is this user, who must not gain by that.
            if (given.owner != wanted.owner && !tryChange(successor, "unix:uid", wanted.owner)) {
                for (String location : old) {
                    if (!Files.isReadable(Path.of(location))) {
                        throw refusal(location, "its owner cannot be kept, and you may not read it");
                    }
                }
            }
            if (lists) {
                PosixAcls.copy(first, successor);
            } else if (given.mode != mode) {
                Files.setAttribute(Path.of(successor), "unix:mode", mode);
            }
        }
    }

    private static boolean tryChange(String location, String attribute, int id) throws IOException {
        if (id == MIXED) {
            return false;
        }
        try {
            Files.setAttribute(Path.of(location), attribute, id, LinkOption.NOFOLLOW_LINKS);
            return true;
        } catch (FileSystemException notPermitted) {
            return false;
        }
    }

    private static void inheritOnWindows(Succession succession) throws IOException {
        Object list = Files.getAttribute(Path.of(succession.old().get(0)), "acl:acl");
        for (String location : succession.old()) {
            if (!list.equals(Files.getAttribute(Path.of(location), "acl:acl"))) {
                throw refusal(location, "its access control list differs from that of the other files");
            }
        }
        for (String successor : succession.successors()) {
            Files.setAttribute(Path.of(successor), "acl:acl", list);
        }
    }

    private static Failure refusal(String location, String reason) {
        return Failure.storage(
                "replacing " + location + " could let more people read it: " + reason
                        + ". Write to a new output and set its permissions yourself",
                null);
    }

    /** Whoever can write to a folder that is not sticky, or owns it, could replace its other entries anyway. */
    static boolean isForeign(String location) throws IOException {
        if (!UNIX) {
            return false;
        }
        Access folder = Access.of(Locations.folderOf(location));
        int owner = Access.of(location).owner;
        if ((folder.mode & STICKY) == 0 || owner == folder.owner) {
            return false;
        }
        // Java has no portable way to ask who we are, but a new file is ours.
        Path probe = Files.createTempFile(Path.of(Locations.folderOf(location)), ".marquetry", ".probe");
        try {
            return owner != Access.of(probe.toString()).owner;
        } finally {
            Files.delete(probe);
        }
    }
}
