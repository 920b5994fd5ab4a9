package dev.marquetry.cli;

import dev.marquetry.Job;
import dev.marquetry.SortKey;

/** {@code marquetry partition}. */
final class PartitionCommand implements Command {
    private final Option keys;
    private final Option sortKeys;
    private final Option keepKeys;
    private final Option emptyAsNull;
    private final Rewrite rewrite;

    PartitionCommand(Syntax syntax) {
        syntax.usage(
                "INPUT... [--by KEYS] -o FOLDER",
                "marquetry partition events/ --by 'country,month(ts)' --sort-by ts -o lake/events",
                "marquetry partition today.parquet --by country -o lake/events --if-exists append",
                "marquetry partition huge.parquet --max-file-size 256MB -o pieces");
        keys = syntax.option(
                "KEYS",
                "Columns, or year(c), month(c), day(c), hour(c), bucket(N,c) and truncate(N,c); name=month(c) names the"
                        + " folder. Without keys, the input is only split into files.",
                "--by");
        sortKeys = syntax.option(
                "KEYS", "The order within each partition, as for sort. Default: the input's.", "--sort-by");
        keepKeys = syntax.flag("Keep the key columns in the files too.", "--keep-keys");
        emptyAsNull = syntax.flag(
                "Put rows whose key is empty text in the folder of null, as Hive and Spark do.", "--empty-as-null");
        rewrite = new Rewrite(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        return rewrite.run(console, "Partitioned", this::apply);
    }

    private Job apply(Job job) {
        job = keys.apply(job.partitionBy(), Job::partitionBy);
        job = sortKeys.apply(job, (next, text) -> next.sortBy(SortKey.parse(text)));
        return job.keepKeys(keepKeys.isSet()).emptyAsNull(emptyAsNull.isSet());
    }
}
