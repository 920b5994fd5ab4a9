package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A program that can do a {@link Job}. Each round runs them in this order. */
enum Contender {
    DUCKDB("DuckDB") {
        @Override
        String version(Workspace workspace) throws SQLException {
            try (DuckDb database = DuckDb.inMemory(workspace.scratch())) {
                return database.version();
            }
        }

        @Override
        List<String> command(Workload workload, Path input, Path output, Workspace workspace) {
            String limit = workload.limited().contains(this)
                    ? "SET memory_limit = " + DuckDb.literal(Workload.MEMORY_LIMIT) + "; "
                    : "";
            String codec = workload.input().codec();
            return List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:+UseSerialGC",
                    "-Xmx64m",
                    "-cp",
                    System.getProperty("java.class.path"),
                    DuckDbPeer.class.getName(),
                    workspace.scratch().toString(),
                    limit + workload.job().duckDbStatement(input, output, codec));
        }

        @Override
        double seconds(Processes.Finished process) {
            return Double.parseDouble(process.printed());
        }
    },

    POLARS("Polars") {
        @Override
        String version(Workspace workspace) throws IOException, InterruptedException {
            return Processes.run(workspace.python(), "-c", """
                    try:
                        import polars
                    except ImportError as error:
                        raise SystemExit(error)
                    print(polars.__version__)
                    """);
        }

        @Override
        List<String> command(Workload workload, Path input, Path output, Workspace workspace) {
            String script = "import sys, polars as pl; source, target, codec = sys.argv[1:]; "
                    + workload.job().polarsStatement();
            String codec = workload.input().codec();
            return List.of(workspace.python(), "-c", script, FileTrees.glob(input), output.toString(), codec);
        }
    },

    MARQUETRY("Marquetry") {
        // Also has the launcher build the command, so that no timed run does.
        @Override
        String version(Workspace workspace) throws IOException, InterruptedException {
            return Processes.run(workspace.launcher(), "--version").replaceFirst("(?i)^marquetry ", "");
        }

        @Override
        List<String> command(Workload workload, Path input, Path output, Workspace workspace) {
            List<String> command = new ArrayList<>(List.of(workspace.launcher()));
            command.addAll(workload.job().marquetryArguments(input, output));
            if (workload.limited().contains(this)) {
                command.addAll(List.of("--memory", Workload.MEMORY_LIMIT));
            }
            return command;
        }
    };

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    boolean isPeer() {
        return this != MARQUETRY;
    }

    /** Throws a {@link BenchFailure} if the program is not installed. */
    abstract String version(Workspace workspace) throws IOException, SQLException, InterruptedException;

    abstract List<String> command(Workload workload, Path input, Path output, Workspace workspace);

    /** The time that counts. */
    double seconds(Processes.Finished process) {
        return process.seconds();
    }
}
