package dev.marquetry.cli;

import dev.marquetry.RowVisitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows as a table. Long values are cut. Columns that do not fit the width go on in another table below, whose rows
 * the same numbers tie to the first. It holds one page of rows, already cut.
 */
final class RowTable implements RowVisitor {
    private static final int PAGE_ROWS = 100;
    private static final int WIDTH_WITHOUT_TERMINAL = 120;

    /** A column may always be this wide, which a UUID or a timestamp needs. */
    private static final int CELL_WIDTH = 40;

    private static final String GAP = "  ";
    private static final String NULL = "NULL";

    private final Console console;
    private final int width;
    private final List<Column> columns = new ArrayList<>();
    private int cellWidth;
    private long printed;
    private int waiting;

    RowTable(Console console) {
        this.console = console;
        this.width = console.terminalColumns() > 0 ? console.terminalColumns() : WIDTH_WITHOUT_TERMINAL;
    }

    @Override
    public void begin(List<String> names) {
        cellWidth = Math.max(CELL_WIDTH, (width - CELL_WIDTH / 4) / Math.max(1, names.size()));
        names.forEach(name -> columns.add(new Column(Text.escape(name))));
    }

    @Override
    public boolean visit(Map<String, @Nullable Object> row) {
        int next = 0;
        for (Object value : row.values()) {
            Column column = columns.get(next++);
            column.cells.add(cell(value));
            column.numeric &= value == null || value instanceof Number;
        }
        return ++waiting < PAGE_ROWS || printPage();
    }

    void finish() {
        if (waiting > 0 || printed == 0) {
            printPage();
        }
    }

    private String cell(@Nullable Object value) {
        if (value == null) {
            return NULL;
        }
        if (value instanceof Number number) {
            return RowJson.number(number);
        }
        // Text is quoted only where it would be mistaken for null or could not be seen.
        String shown = value instanceof String text && !text.isBlank() && !text.equals(NULL)
                ? Text.escape(cut(text))
                : RowJson.line(value).stripTrailing();
        return cut(shown);
    }

    private String cut(String text) {
        return length(text) <= cellWidth ? text : text.substring(0, text.offsetByCodePoints(0, cellWidth - 1)) + "…";
    }

    private boolean printPage() {
        Column numbers = new Column("#");
        for (int row = 0; row < waiting; row++) {
            numbers.cells.add(Long.toString(printed + row));
        }
        boolean open = true;
        for (int first = 0, end = 0; first < columns.size(); first = end) {
            List<Column> band = new ArrayList<>(List.of(numbers));
            int used = numbers.width();
            do {
                used += GAP.length() + columns.get(end).width();
                band.add(columns.get(end++));
            } while (end < columns.size()
                    && used + GAP.length() + columns.get(end).width() <= width);
            open = console.print((first > 0 || printed > 0 ? "\n" : "") + layOut(band));
        }
        columns.forEach(column -> column.cells.clear());
        printed += waiting;
        waiting = 0;
        return open;
    }

    private String layOut(List<Column> band) {
        List<List<String>> lines = band.stream().map(Column::lines).toList();
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines.get(0).size(); line++) {
            StringBuilder row = new StringBuilder();
            for (List<String> column : lines) {
                row.append(column.get(line)).append(GAP);
            }
            text.append(row.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static final class Column {
        final String name;
        final List<String> cells = new ArrayList<>();
        boolean numeric = true;

        Column(String name) {
            this.name = name;
        }

        int width() {
            int widest = length(name);
            for (String cell : cells) {
                widest = Math.max(widest, length(cell));
            }
            return widest;
        }

        /** The name, a rule and the cells, all of one width. */
        List<String> lines() {
            int width = width();
            List<String> lines = new ArrayList<>(List.of(name, "-".repeat(width)));
            lines.addAll(cells);
            lines.replaceAll(line -> {
                String padding = " ".repeat(width - length(line));
                return numeric ? padding + line : line + padding;
            });
            return lines;
        }
    }
}
