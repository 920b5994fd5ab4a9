package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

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

    /** An input that {@code bench/inputs.py} knows by this name. */
    static Input fromPython(String name, String codec) {
        return new Input(name, codec, (target, workspace) -> {
            Path script = workspace.checkout().resolve("bench/inputs.py");
            Processes.run(workspace.python(), script.toString(), name, target.toString());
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
