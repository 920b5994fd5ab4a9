package dev.marquetry.cli;

/** {@code marquetry compact}. */
final class CompactCommand implements Command {
    private final Rewrite rewrite;

    CompactCommand(Syntax syntax) {
        syntax.usage(
                "INPUT... -o OUTPUT",
                "marquetry compact small-files/ -o events.parquet",
                "marquetry compact events/ -o events/ --if-exists replace",
                "marquetry compact events.parquet -o smaller.parquet --compression zstd:9 --encodings compact");
        rewrite = new Rewrite(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        return rewrite.run(console, "Compacted", job -> job);
    }
}
