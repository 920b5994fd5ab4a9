package dev.marquetry.cli;

/** How a command ended. */
enum ExitStatus {
    DONE(0),
    /** The job failed or was stopped, or a check found a difference. */
    FAILED(1),
    WRONG_USAGE(2);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
