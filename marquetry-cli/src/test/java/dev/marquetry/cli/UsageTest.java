package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            srot a                                        | there is no command 'srot'; use one of sort
            sort a -o b                                   | --by
            sort a --by k                                 | --output
            sort --by k -o b                              | INPUT
            sort a -o b --by                              | --by
            sort a -o b --by k --by j                     | only once
            sort a -o b --by k:down                       | --by: the sort key k:down cannot take 'down'
            sort a -o b --by hilbert(k:desc,j)            | --by: hilbert cannot take k:desc, as a curve has no direction
            compact a -o b --by k                         | unknown option
            compact a -o b --memroy 1GB                   | did you mean --memory
            compact a -o b --memory lots                  | --memory: 'lots' is not a size
            compact a -o b --memory=255MB                 | --memory: 255MB is too little
            compact a -o b --threads 0                    | --threads: the number of threads must be at least 1, not 0
            compact a -o b --threads two                  | --threads: 'two' is not a whole number
            compact a -o b --compression brotli           | use one of none, snappy, zstd, gzip, lz4
            compact a -o b --compression zstd:23          | --compression: zstd has no level 23
            compact a -o b --compression zstd:high        | is not a number
            compact a -o b --compression snappy:1         | snappy has no levels
            compact a -o b --encodings small              | use one of portable, compact
            compact a -o b --if-exists overwrite          | use one of fail, append, replace-partitions, replace
            compact a -o b --row-group-rows -5            | --row-group-rows: the number of rows
            compact a -o b --row-group-size 0MB           | --row-group-size: the size of a row group
            compact a -o b --max-file-rows 0              | --max-file-rows: the number of rows in a file
            compact a -o b --max-file-size 0              | --max-file-size: the size of a file
            compact a -o b --columns x,,y                 | --columns: a name in 'x,,y' is empty
            compact a -o b --bloom-filter x,              | --bloom-filter: a name in 'x,' is empty
            compact a -o b --where=                       | --where: the condition is empty
            compact a -o b --source-column=               | --source-column: the column's name is empty
            compact a --output=                           | the output's name is empty
            """)
    void wrongUsageGetsOneLineAndStatusTwo(String line, String reason) {
        Run run = Run.of((Object[]) line.split(" "));

        assertThat(run.err()).startsWith("marquetry: ").contains(reason).hasLineCount(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void noArgumentsListTheCommandsAsWrongUsage() {
        assertThat(Run.of()).isEqualTo(new Run(2, "", Run.of("--help").out()));
    }

    @Test
    void theVersionGoesToStandardOutput() {
        Run run = Run.of("--version");

        assertThat(run.out()).matches("marquetry \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void helpHasExamplesThatParse(Commands command) {
        Run help = Run.of(command.word(), "--help");
        String start = "  marquetry " + command.word() + " ";
        List<String> examples =
                help.out().lines().filter(line -> line.startsWith(start)).toList();

        assertThat(help.status()).isZero();
        assertThat(Run.of("--help").out()).contains(command.word());
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            Syntax syntax = new Syntax(command.word(), "");
            command.declare(syntax);
            syntax.parse(example.substring(start.length())
                    .split(" (?=([^']*'[^']*')*[^']*$)(?=([^\"]*\"[^\"]*\")*[^\"]*$)"));
        }
    }
}
