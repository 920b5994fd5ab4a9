package dev.marquetry.cli;

import dev.marquetry.SortKey;

/** {@code marquetry sort}. */
final class SortCommand implements Command {
    private final Option keys;
    private final Rewrite rewrite;

    SortCommand(Syntax syntax) {
        syntax.usage(
                "INPUT... --by KEYS -o OUTPUT",
                "marquetry sort events.parquet --by country,ts:desc -o sorted.parquet",
                "marquetry sort events/ --by 'hilbert(lat,lon)' -o clustered/ --memory 1GB",
                "marquetry sort events.parquet --by ts -o events.parquet --if-exists replace --verify");
        keys = syntax.required(
                "KEYS",
                "Keys such as a,b:desc,c.d:desc:nulls-first: ascending and nulls last unless said. hilbert(a,b)"
                        + " clusters on several columns at once. Ties keep their input order.",
                "--by");
        rewrite = new Rewrite(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        return rewrite.run(console, "Sorted", job -> job.sortBy(keys.read(SortKey::parse)));
    }
}
