package dev.marquetry.cli;

import dev.marquetry.ColumnRanges;
import dev.marquetry.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An inspection for a terminal. However large the dataset, each part takes at most a screen. */
final class InspectionText {
    private static final int ALL_COLUMNS = 30;
    private static final int LARGEST_COLUMNS = 15;
    private static final int MOST_LINES = 5;
    private static final int MOST_DAMAGED = 20;
    private static final int CELL_LENGTH = 48;
    private static final int LABEL_LENGTH = 12;
    private static final int BAR_LENGTH = 20;
    private static final int PLOT_WIDTH = 64;
    private static final int PLOT_LINES = 24;

    private final StringBuilder text = new StringBuilder();
    private final Inspection found;

    private InspectionText(Inspection found) {
        this.found = found;
    }

    static String of(Inspection found, List<Advice> advice) {
        InspectionText report = new InspectionText(found);
        report.line(Text.count(found.files(), "file") + ", " + Text.count(found.rows(), "row") + ", "
                + Text.count(found.rowGroups(), "row group") + ", "
                + Text.count(found.columns().size(), "column"));
        if (found.files() > 0) {
            report.facts(Facts.ofLayout(found));
            report.columns();
            report.partitions();
            report.schemas();
        }
        boolean plotted = false;
        for (ColumnRanges ranges : found.ranges()) {
            if (ranges.chosen()) {
                report.ranges(ranges);
                plotted = true;
            }
        }
        if (found.filter().isPresent()) {
            report.heading("What the filter reads");
            report.facts(Facts.ofFilter(found.filter().get(), found));
        }
        report.problems();
        report.advice(advice);
        if (!plotted && found.rowGroups() > 1) {
            report.heading("To see what a sort would gain, name a column that queries filter on: --column NAME");
        }
        return report.text.toString();
    }

    private void columns() {
        List<Inspection.Column> all = found.columns();
        boolean whole = all.size() <= ALL_COLUMNS;
        List<Inspection.Column> ordered = whole ? all : Facts.largestFirst(all, Inspection.Column::bytes);
        List<Inspection.Column> shown = whole ? all : Facts.first(ordered, LARGEST_COLUMNS);
        long total = Facts.bytesOf(all);
        long largest = 1;
        for (Inspection.Column column : shown) {
            largest = Math.max(largest, column.bytes());
        }
        List<List<String>> rows = new ArrayList<>();
        for (Inspection.Column column : shown) {
            rows.add(List.of(
                    column.name(),
                    column.type(),
                    column.partitionKey() && column.bytes() == 0 ? "folders" : Facts.size(column.bytes()),
                    Text.percent((double) column.bytes() / Math.max(1, total)),
                    "█".repeat((int) Math.round((double) BAR_LENGTH * column.bytes() / largest))));
        }
        heading(whole ? "Columns" : "Largest columns");
        table(rows, "<<>><");
        if (!whole) {
            line("  " + Facts.more(all.size() - shown.size(), "column") + " in "
                    + Facts.size(total - Facts.bytesOf(shown))
                    + "; choose some with --columns, or list all with --json");
        }
    }

    private void partitions() {
        if (found.partitions().isEmpty()) {
            return;
        }
        List<Inspection.Partition> ordered = Facts.largestFirst(found.partitions(), Inspection.Partition::bytes);
        heading("Partitions: " + Facts.ofPartitions(found, ordered));
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < ordered.size(); i++) {
            if (i == MOST_LINES && ordered.size() > 2 * MOST_LINES) {
                rows.add(List.of("…", "", "", ""));
                i = ordered.size() - 2;
            }
            Inspection.Partition partition = ordered.get(i);
            rows.add(List.of(
                    Facts.path(partition),
                    Facts.size(partition.bytes()),
                    Text.count(partition.rows(), "row"),
                    Text.count(partition.files(), "file")));
        }
        table(rows, "<>>>");
    }

    private void schemas() {
        List<Inspection.Schema> schemas = found.schemas();
        if (schemas.size() == 1) {
            heading("One schema" + (found.files() > 1 ? " in all files" : ""));
            return;
        }
        heading(Text.number(schemas.size()) + " schemas, each compared with the first");
        for (Inspection.Schema schema : Facts.first(schemas, MOST_LINES)) {
            line("  " + Facts.ofSchema(schema));
            list("    ", Facts.first(schema.differences(), MOST_LINES), schema.differenceCount(), "difference");
        }
        list("  ", List.of(), schemas.size() - MOST_LINES, "schema");
    }

    private void ranges(ColumnRanges ranges) {
        heading("Column " + ranges.column().name() + " (" + ranges.column().type() + ")");
        facts(Facts.ofColumn(ranges, found));
        if (ranges.ranges().isEmpty()) {
            return;
        }
        List<ColumnRanges.Range> shown = Facts.evenly(ranges.ranges(), PLOT_LINES);
        String min = Text.escape(Facts.value(ranges.min()));
        String max = Text.escape(Facts.value(ranges.max()));
        line("");
        labelled("Row group", min + " ".repeat(Math.max(2, PLOT_WIDTH - min.length() - max.length())) + max);
        for (ColumnRanges.Range range : shown) {
            int from = Math.min(PLOT_WIDTH - 1, (int) (range.from() * PLOT_WIDTH));
            int to = Math.max(from + 1, (int) Math.ceil(range.to() * PLOT_WIDTH));
            labelled(
                    Text.number(range.rowGroup()),
                    "·".repeat(from) + "█".repeat(to - from) + "·".repeat(PLOT_WIDTH - to));
        }
        if (shown.size() < found.rowGroups()) {
            labelled("", Text.number(shown.size()) + " of " + Text.count(found.rowGroups(), "row group") + " shown");
        }
    }

    private void problems() {
        if (!found.conflicts().isEmpty()) {
            heading("Conflicts, which a rewrite would refuse");
            list(
                    "  ",
                    Facts.first(found.conflicts(), MOST_LINES),
                    found.conflicts().size(),
                    "conflict");
        }
        if (!found.damaged().isEmpty()) {
            List<String> lines = new ArrayList<>();
            for (Map.Entry<String, String> file :
                    Facts.first(List.copyOf(found.damaged().entrySet()), MOST_DAMAGED)) {
                lines.add(file.getKey() + ": " + file.getValue());
            }
            heading(Text.count(found.damaged().size(), "damaged file"));
            list("  ", lines, found.damaged().size(), "file");
        }
    }

    private void advice(List<Advice> all) {
        if (!all.isEmpty()) {
            heading("Advice");
        }
        for (Advice advice : all) {
            line("  " + advice.reason());
            if (advice.endsRunIn(all)) {
                line("    " + advice.command());
            }
        }
    }

    private void list(String indent, List<String> shown, int total, String noun) {
        for (String item : shown) {
            line(indent + item);
        }
        if (total > shown.size()) {
            line(indent + Facts.more(total - shown.size(), noun) + "; see --json");
        }
    }

    private void facts(List<Facts.Fact> facts) {
        for (Facts.Fact fact : facts) {
            labelled(fact.label(), fact.text());
        }
    }

    private void labelled(String label, String value) {
        line("  " + label + " ".repeat(Math.max(1, LABEL_LENGTH - label.length())) + value);
    }

    /** {@code alignment} has a {@code <} or a {@code >} for each cell of a row. */
    private void table(List<List<String>> rows, String alignment) {
        int[] widths = new int[alignment.length()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], cell(row, i).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String cell = cell(row, i);
                String padding = " ".repeat(widths[i] - cell.length());
                line.append("  ").append(alignment.charAt(i) == '<' ? cell + padding : padding + cell);
            }
            line(line.toString().stripTrailing());
        }
    }

    private static String cell(List<String> row, int index) {
        return Text.escape(Text.shorten(row.get(index), CELL_LENGTH));
    }

    private void heading(String heading) {
        line("");
        line(heading);
    }

    private void line(String line) {
        text.append(Text.escape(line)).append('\n');
    }
}
