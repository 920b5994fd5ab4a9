package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Storage.Succession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Works out whose permissions each new file and folder of a commit takes on. */
final class Successions {
    private final FolderPlan plan;
    private final List<String> oldFiles = new ArrayList<>();
    private final Set<String> oldFolders = new TreeSet<>();
    private final Map<String, List<String>> oldByPartition = new HashMap<>();
    /** Whether a row stays in its partition, so that only that partition's old files bear on its new ones. */
    private final boolean sameLayout;

    Successions(FolderPlan plan, List<FileEntry> replaced) {
        this.plan = plan;
        boolean same = true;
        for (FileEntry file : replaced) {
            String path = plan.partitionPath(file);
            oldFiles.add(file.location());
            oldByPartition
                    .computeIfAbsent(plan.request().identity(path), identity -> new ArrayList<>())
                    .add(file.location());
            FolderCommit.addFoldersAbove(plan.target(), file.location(), oldFolders);
            List<String> keys = FolderPlan.keys(path);
            int depth = path.isEmpty() ? 0 : path.split("/", -1).length;
            same &= keys.size() == depth && keys.equals(plan.request().partitionKeys());
        }
        sameLayout = same;
    }

    /** Each succession that a commit may need, with one throwaway file as the successor. */
    List<Succession> rehearsal(String probe) {
        if (!sameLayout) {
            return List.of(ofAll(List.of(probe)));
        }
        List<Succession> successions = new ArrayList<>();
        for (List<String> old : oldByPartition.values()) {
            successions.add(new Succession(old, List.of(), List.of(probe)));
        }
        return List.copyOf(successions);
    }

    /** The old files that bear on a new file in a partition. */
    List<String> predecessors(String partitionPath) {
        List<String> own = sameLayout ? oldByPartition.get(HiveNames.identity(partitionPath)) : null;
        if (own != null) {
            return own;
        }
        return !sameLayout || plan.request().existing() == ExistingOutput.REPLACE ? oldFiles : List.of();
    }

    @SuppressWarnings("ReferenceEquality") // Each list of predecessors exists once.
    List<Succession> ofFiles(List<StagedPart> parts) {
        Map<String, Succession> byPartition = new HashMap<>();
        List<String> others = new ArrayList<>();
        for (StagedPart part : parts) {
            List<String> old = predecessors(part.partitionPath());
            if (old == oldFiles) {
                others.add(part.staged());
            } else if (!old.isEmpty()) {
                byPartition
                        .computeIfAbsent(old.get(0), absent -> new Succession(old, List.of(), new ArrayList<>()))
                        .successors()
                        .add(part.staged());
            }
        }
        List<Succession> successions = new ArrayList<>(byPartition.values());
        if (!others.isEmpty()) {
            successions.add(ofAll(others));
        }
        return successions;
    }

    private Succession ofAll(List<String> successors) {
        return new Succession(oldFiles, sameLayout ? List.of() : List.copyOf(oldFolders), successors);
    }

    /** The folders below the target that lead to old files. New folders are no more open than any of them. */
    List<String> oldFolders() {
        return List.copyOf(oldFolders);
    }
}
