package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a job asks of an output folder.
 *
 * @param partitionKeys the keys of the folders that the job writes below the target, outermost first and unescaped
 * @param spelling gives an existing folder the value that the job would write for it
 * @param inputs the files whose rows the job writes, and any folders that were given as input. In place, exactly the
 *     files here that lie in the target are replaced
 * @param leftAlone files that were given as input and are not rewritten: filtered out whole, or already right
 * @param settings the job's kind and the options that shape its output, as any text that a retry would repeat
 */
public record FolderRequest(
        String target,
        FileKind kind,
        ExistingOutput existing,
        List<String> partitionKeys,
        UnaryOperator<HiveNames.Segment> spelling,
        List<FileEntry> inputs,
        List<FileEntry> leftAlone,
        LossPolicy loss,
        String settings) {
    /** Text that is equal for a path of existing folders and for the job's own path to the same partition. */
    String identity(String path) {
        return HiveNames.identity(
                HiveNames.parsePath(path).stream().map(spelling).toList());
    }
}
