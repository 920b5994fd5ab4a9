package dev.marquetry.cli;

import dev.marquetry.Job;

/** {@code marquetry head}. */
final class HeadCommand implements Command {
    private static final long DEFAULT_ROWS = 10;

    private final Option rows;
    private final InputOptions input;
    private final ResourceOptions resources;
    private final ReportOptions report;

    HeadCommand(Syntax syntax) {
        syntax.usage(
                "INPUT... [-n ROWS]",
                "marquetry head events.parquet",
                "marquetry head events/ -n 1000 --columns 'ts,user_*' --where 'amount > 100' --json");
        rows = syntax.option("ROWS", "How many rows to show. Default: " + DEFAULT_ROWS + ".", "-n", "--rows");
        input = new InputOptions(syntax);
        resources = new ResourceOptions(syntax);
        report = new ReportOptions(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        Job job = resources.apply(input.read(), console);
        long count = rows.isGiven() ? rows.read(Option::number) : DEFAULT_ROWS;
        if (report.wantsJson()) {
            job.head(count, row -> console.print(RowJson.line(row)));
        } else {
            RowTable table = new RowTable(console);
            job.head(count, table);
            table.finish();
        }
        return ExitStatus.DONE;
    }
}
