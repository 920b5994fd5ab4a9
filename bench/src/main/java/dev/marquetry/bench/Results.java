package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Measured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A CSV file with the latest result of each workload. A row is replaced whole, so its ratio is always of one run. */
record Results(Path file) {
    /** The published results, relative to the checkout. */
    static final String FILE = "bench/results.csv";

    private static final String HEADER = "workload,target,rounds,peers_raced,fastest_peer,"
            + "peer_seconds,peer_peak_bytes,peer_output_bytes,peer_files,"
            + "seconds,peak_bytes,output_bytes,files,machine";

    List<Result> load() throws IOException {
        if (Files.notExists(file)) {
            return List.of();
        }
        return Files.readAllLines(file).stream().skip(1).map(Results::parse).toList();
    }

    /** Replaces the workload's row in place, or adds it at the end. */
    void save(Result result) throws IOException {
        Map<String, String> rows = new LinkedHashMap<>();
        Stream.concat(load().stream(), Stream.of(result)).forEach(each -> rows.put(each.workload(), row(each)));
        List<String> lines = new ArrayList<>(List.of(HEADER));
        lines.addAll(rows.values());
        Files.write(file, lines);
    }

    private static String row(Result result) {
        Measured ours = result.ours();
        return String.join(
                ",",
                field(result.workload()),
                Double.toString(result.target()),
                Integer.toString(result.rounds()),
                field(result.raced()),
                field(result.peer()),
                fields(result.theirs()),
                ours == null ? ",,," : fields(ours),
                field(result.machine()));
    }

    /** Text loses its commas, so that no field needs quotes. */
    private static String field(String text) {
        return text.replace(',', ';');
    }

    private static String fields(Measured measured) {
        return String.format(
                Locale.ROOT,
                "%.3f,%d,%d,%d",
                measured.seconds(),
                measured.peakBytes(),
                measured.outputBytes(),
                measured.files());
    }

    private static Result parse(String row) {
        String[] fields = row.split(",", -1);
        return new Result(
                fields[0],
                Double.parseDouble(fields[1]),
                Integer.parseInt(fields[2]),
                fields[3],
                fields[4],
                measured(fields, 5),
                fields[9].isEmpty() ? null : measured(fields, 9),
                fields[13]);
    }

    private static Measured measured(String[] fields, int first) {
        return new Measured(
                Double.parseDouble(fields[first]),
                Long.parseLong(fields[first + 1]),
                Long.parseLong(fields[first + 2]),
                Integer.parseInt(fields[first + 3]));
    }
}
