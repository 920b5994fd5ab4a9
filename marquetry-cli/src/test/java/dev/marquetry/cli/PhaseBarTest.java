package dev.marquetry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Phase;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PhaseBarTest {
    @Test
    void showsPhaseRateAndTimeLeftWithinTheWidthAndThenErasesItself() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        Console console = new Console(OutputStream.nullOutputStream(), terminal, 80);

        PhaseBar bar = new PhaseBar(
                console,
                Phase.WRITE,
                10_000_000,
                60_000_000,
                System.nanoTime() - Duration.ofHours(1).toNanos());
        bar.stepTo(30_000_000);
        bar.close();

        String shown = terminal.toString(UTF_8);
        assertThat(shown)
                .containsPattern("write +50% \\[=+ +] 30/60M \\(1:\\d\\d:\\d\\d / 1:\\d\\d:\\d\\d\\) 8,\\d{3} rows/s")
                .endsWith("\r\033[K");
        assertThat(shown.replace("\033[K", "").lines()).allMatch(line -> line.length() < 80);
    }
}
