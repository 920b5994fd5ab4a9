package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.failure.Failure;

/** The failures of Arrow data that a program hands over, for which there is no file to restore. */
public final class Faults {
    private Faults() {}

    public static Failure malformed(String problem) {
        return Failure.corrupt(problem, "This is not valid Arrow data; check the program that wrote it");
    }

    static Failure cutShort(String where) {
        return Failure.corrupt(
                "the Arrow stream ends " + where + ", so rows may be missing and nothing was written",
                "Check that the program that writes it succeeds and closes its writer");
    }

    static Failure notArrow(String what) {
        return Failure.corrupt(
                "expected an Arrow IPC stream, but " + what,
                "Pipe one in, as from write_ipc_stream in Polars or ipc.new_stream in pyarrow");
    }
}
