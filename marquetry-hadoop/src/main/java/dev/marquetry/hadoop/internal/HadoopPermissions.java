package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.storage.Permissions;
import dev.marquetry.internal.storage.Storage.Succession;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The owners, modes and access control lists of one file system. */
final class HadoopPermissions extends Permissions {
    private final Volume volume;

    HadoopPermissions(Volume volume) {
        this.volume = volume;
    }

    void inherit(List<Succession> successions) throws IOException {
        for (Succession succession : successions) {
            boolean lists = false;
            for (List<String> locations : List.of(succession.old(), succession.guards(), succession.successors())) {
                for (int i = 0; i < locations.size() && !lists; i++) {
                    lists = status(locations.get(i)).hasAcl();
                }
            }
            inherit(succession, lists);
        }
    }

    private FileStatus status(String location) throws IOException {
        return volume.system.getFileStatus(volume.path(location));
    }

    @Override
    protected Access access(String location) throws IOException {
        FileStatus status = status(location);
        return new Access(
                status.getOwner(), status.getGroup(), status.getPermission().toShort());
    }

    @Override
    protected boolean trySetOwner(String location, String owner) throws IOException {
        return tryChange(location, owner, null);
    }

    @Override
    protected boolean trySetGroup(String location, String group) throws IOException {
        return tryChange(location, null, group);
    }

    private boolean tryChange(String location, @Nullable String owner, @Nullable String group) throws IOException {
        try {
            volume.system.setOwner(volume.path(location), owner, group);
            return true;
        } catch (AccessControlException notPermitted) {
            return false;
        }
    }

    @Override
    protected void setMode(String location, int mode) throws IOException {
        volume.system.setPermission(volume.path(location), new FsPermission((short) mode));
    }

    @Override
    protected boolean isReadable(String location) throws IOException {
        try {
            volume.system.access(volume.path(location), FsAction.READ);
            return true;
        } catch (AccessControlException e) {
            return false;
        }
    }

    @Override
    protected boolean listsAlike(List<String> locations) throws IOException {
        int mode = access(locations.get(0)).mode();
        List<AclEntry> list = list(locations.get(0));
        for (String other : locations.subList(1, locations.size())) {
            if (access(other).mode() != mode || !list(other).equals(list)) {
                return false;
            }
        }
        return true;
    }

    /** The entries beyond the mode. Where there are any, the mode's group bits are their mask. */
    private List<AclEntry> list(String location) throws IOException {
        return status(location).hasAcl()
                ? volume.system.getAclStatus(volume.path(location)).getEntries()
                : List.of();
    }

    @Override
    protected void copyList(String source, String target) throws IOException {
        Path path = volume.path(target);
        List<AclEntry> list = list(source);
        volume.system.removeAcl(path);
        int mode = access(source).mode();
        // A folder with only default entries has no entry for its group but that in the mode.
        setMode(target, mode);
        if (!list.isEmpty()) {
            volume.system.modifyAclEntries(path, list);
            setMode(target, mode);
        }
    }
}
