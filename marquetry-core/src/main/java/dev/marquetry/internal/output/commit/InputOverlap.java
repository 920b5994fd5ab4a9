package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How a job's input lies against its output, judged on resolved locations. */
final class InputOverlap {
    private final Storage storage;
    private final String target;
    private final List<FileEntry> inputs;
    private final Map<String, FileEntry> inside = new TreeMap<>();
    private final List<FileEntry> outside = new ArrayList<>();
    private boolean folderInside;
    private @Nullable String enclosingFolder;

    /** Takes a resolved target, file or folder, and the input's files with any folders that were given as input. */
    InputOverlap(Storage storage, String target, List<FileEntry> inputs) {
        this.storage = storage;
        this.target = target;
        this.inputs = inputs;
        boolean targetExists = storage.stat(target) != null;
        Map<String, String> resolvedFolders = new HashMap<>();
        for (FileEntry input : inputs) {
            if (input.folder()) {
                addFolder(input);
            } else if (targetExists) {
                addFile(input, resolvedFolders);
            } else {
                outside.add(input);
            }
        }
    }

    private void addFolder(FileEntry input) {
        String folder = storage.resolve(input.location());
        if (Locations.contains(target, folder)) {
            folderInside = true;
        } else if (Locations.contains(folder, target)) {
            enclosingFolder = input.location();
        }
    }

    /** A link is inside the target if it lies there or leads there; in the first case only the link is replaced. */
    private void addFile(FileEntry input, Map<String, String> resolvedFolders) {
        String folder = input.location()
                .substring(0, input.location().length() - input.name().length());
        String location = Locations.child(resolvedFolders.computeIfAbsent(folder, storage::resolve), input.name());
        if (!Locations.contains(target, location) && input.link()) {
            location = storage.resolve(input.location());
        }
        if (!Locations.contains(target, location)) {
            outside.add(input);
        } else if (location.equals(input.location())) {
            inside.put(location, input);
        } else {
            inside.put(
                    location,
                    new FileEntry(
                            location, input.length(), input.version(), input.modified(), input.kind(), input.link()));
        }
    }

    /** Whether any of the input is the target or lies in it. */
    boolean any() {
        return folderInside || !inside.isEmpty();
    }

    /** The input files in the target, by resolved location. */
    Map<String, FileEntry> inside() {
        return inside;
    }

    /**
     * An output in an input folder would hold rows of that folder a second time, unless it replaces all that is read.
     *
     * @param leftInside whether the target holds input that the job leaves alone
     */
    void refuseUnlessRewrite(ExistingOutput existing, boolean leftInside) {
        Aliases.refuse(storage, target, inputs);
        if (enclosingFolder != null && ((inside.isEmpty() && !leftInside) || !outside.isEmpty())) {
            throw Failure.usage("the output " + target + " is inside the input " + enclosingFolder
                    + ", which would then hold its rows twice. Choose an output outside it");
        }
        if (any() && existing != ExistingOutput.REPLACE) {
            throw Failure.usage("the output " + target + " holds the job's own input."
                    + " Choose another output, or use --if-exists replace to rewrite it in place");
        }
    }

    /** A file is read under only one of its names, so its other would keep the old rows, or lead nowhere. */
    void refuseLinksAmong(List<FileEntry> files) {
        for (FileEntry file : files) {
            String linked = file.link() ? storage.resolve(file.location()) : null;
            if (linked != null
                    && Locations.contains(target, linked)
                    && (inside.containsKey(linked) || inside.containsKey(file.location()))) {
                throw Failure.usage(file.location() + " is a link to " + linked + ", and a rewrite in place cannot"
                        + " replace one without the other. Remove the link, or choose another output");
            }
        }
    }

    void requireUnchanged() {
        int width = 1;
        for (FileEntry input : inputs) {
            width = Math.max(width, storage.concurrency(input.location()));
        }
        new Overlap(width).forEach(inputs, input -> {
            if (!input.folder()) {
                input.requireUnchanged(storage);
            }
        });
    }

    /**
     * What a job shares with its retry and with no other job: its settings, and the input that its commit leaves alone.
     * The same command over files that have changed since is a new job.
     */
    String fingerprint(String settings) {
        Set<String> files = new TreeSet<>();
        for (FileEntry file : outside) {
            files.add("\0" + file.location() + "\0" + file.length() + "\0" + file.modified());
        }
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(settings.getBytes(StandardCharsets.UTF_8));
            for (String file : files) {
                digest.update(file.getBytes(StandardCharsets.UTF_8));
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
