package dev.marquetry.internal.storage;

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
final class LocalAccess extends Permissions {
    static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final int MODE_BITS = 07777;
    private static final int STICKY = 01000;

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
                new LocalAccess().inherit(succession, lists);
            } else {
                inheritOnWindows(succession);
            }
        }
    }

    private static Access of(String location) throws IOException {
        Map<String, Object> found = Files.readAttributes(Path.of(location), "unix:uid,gid,mode");
        int mode = (Integer) Objects.requireNonNull(found.get("mode"));
        return new Access(String.valueOf(found.get("uid")), String.valueOf(found.get("gid")), mode & MODE_BITS);
    }

    @Override
    protected Access access(String location) throws IOException {
        return of(location);
    }

    @Override
    protected boolean trySetOwner(String location, String owner) throws IOException {
        return tryChange(location, "unix:uid", Integer.parseInt(owner));
    }

    @Override
    protected boolean trySetGroup(String location, String group) throws IOException {
        return tryChange(location, "unix:gid", Integer.parseInt(group));
    }

    @Override
    protected void setMode(String location, int mode) throws IOException {
        Files.setAttribute(Path.of(location), "unix:mode", mode);
    }

    @Override
    protected boolean isReadable(String location) {
        return Files.isReadable(Path.of(location));
    }

    @Override
    protected boolean listsAlike(List<String> locations) throws IOException {
        return PosixAcls.alike(locations);
    }

    @Override
    protected void copyList(String source, String target) throws IOException {
        PosixAcls.copy(source, target);
    }

    private static boolean tryChange(String location, String attribute, int id) throws IOException {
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

    /** Whoever can write to a folder that is not sticky, or owns it, could replace its other entries anyway. */
    static boolean isForeign(String location) throws IOException {
        if (!UNIX) {
            return false;
        }
        Access folder = of(Locations.folderOf(location));
        String owner = of(location).owner();
        if ((folder.mode() & STICKY) == 0 || owner.equals(folder.owner())) {
            return false;
        }
        // Java has no portable way to ask who we are, but a new file is ours.
        Path probe = Files.createTempFile(Path.of(Locations.folderOf(location)), ".marquetry", ".probe");
        try {
            return !owner.equals(of(probe.toString()).owner());
        } finally {
            Files.delete(probe);
        }
    }
}
