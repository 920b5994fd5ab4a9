package dev.marquetry.bench;

/** Ends a workload with a message that needs no stack trace. */
final class BenchFailure extends RuntimeException {
    BenchFailure(String message) {
        super(message);
    }
}
