package dev.marquetry.bench;

/** What became of one contender in one workload. */
sealed interface Outcome {
    record Measured(double seconds, long peakBytes, long outputBytes, int files) implements Outcome {
        /** Keeps the best time and the worst of everything else. */
        Measured and(Measured other) {
            return new Measured(
                    Math.min(seconds, other.seconds),
                    Math.max(peakBytes, other.peakBytes),
                    Math.max(outputBytes, other.outputBytes),
                    Math.max(files, other.files));
        }
    }

    /** The program is not installed. */
    record Skipped() implements Outcome {}

    record Failed(String reason) implements Outcome {}
}
