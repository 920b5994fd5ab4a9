package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.OptionSpec;

/** What the shells and man make of these files is checked in .ci/checks/distribution.py. */
class ManualTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyOptionOfTheHelpIsInEachFile(Commands command) throws Exception {
        List<String> options = Pattern.compile("--[a-z-]+")
                .matcher(Run.of(command.word(), "--help").out())
                .results()
                .map(MatchResult::group)
                .toList();

        Manual.main(new String[] {folder.toString()});

        for (String file : List.of(
                "man/man1/marquetry.1", "bash-completion/completions/marquetry", "zsh/site-functions/_marquetry")) {
            assertThat(Files.readString(folder.resolve(file)).replace("\\-", "-"))
                    .contains(command.word())
                    .contains(options);
        }
    }

    @Test
    void everyValueThatIsOfferedIsAccepted() {
        List<String> offers = new ArrayList<>();
        for (OptionSpec option : Manual.commands().get("compact").options()) {
            if (option.completionCandidates() != null) {
                option.completionCandidates().forEach(value -> offers.add(option.longestName() + "=" + value));
            }
        }

        assertThat(offers).contains("--compression=zstd").allSatisfy(offer -> {
            Run run = Run.of("compact", Run.SAMPLE, "-o", folder.resolve("out"), "--dry-run", offer);
            assertThat(run.status()).as(run.err()).isZero();
        });
    }
}
