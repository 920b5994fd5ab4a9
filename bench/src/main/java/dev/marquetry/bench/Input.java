package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * A generated file or folder of Parquet.
 *
 * @param name its name in the data folder
 * @param codec its compression, which Marquetry keeps by default and the peers are told to use
 */
record Input(String name, String codec, Generator generator) {
    interface Generator {
        void write(Path target, Workspace workspace) throws IOException, SQLException, InterruptedException;
    }

    static Input lineitem(String name, int scale, long maxRows) {
        return new Input(
                name, "snappy", (target, workspace) -> Lineitem.write(scale, maxRows, target, workspace.scratch()));
    }

    /** An input that {@code bench/inputs} knows by this name. */
    static Input fromPython(String name, String codec) {
        return new Input(name, codec, (target, workspace) -> {
            Path script = workspace.checkout().resolve("bench/inputs");
            Processes.run(workspace.python(), "-B", script.toString(), name, target.toString());
        });
    }

    /** A folder of hard links that holds this input's files several times over. */
    Input repeated(int times) {
        return new Input(name.replace(".parquet", "") + "-x" + times, codec, (target, workspace) -> {
            List<Path> files = FileTrees.parquetFiles(obtain(workspace));
            Files.createDirectory(target);
            for (int link = 0; link < times * files.size(); link++) {
                Path path = target.resolve(String.format(Locale.ROOT, "part-%06d.parquet", link));
                Files.createLink(path, files.get(link % files.size()));
            }
        });
    }

    /** Returns the input's path, generating it if it is not there. It takes its name only once it is whole. */
    Path obtain(Workspace workspace) throws IOException, SQLException, InterruptedException {
        Path path = workspace.data().resolve(name);
        if (Files.notExists(path)) {
            System.err.println("Generating " + path);
            workspace.clear();
            Path unfinished = workspace.scratch().resolve(name);
            generator.write(unfinished, workspace);
            Files.move(unfinished, path);
        }
        return path;
    }
}
