package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @Test
    void escapesOnlyWhatATerminalWouldObey() {
        String override = Character.toString(0x202E);

        assertThat(Text.escape("é 日本\\\t\r\n\033[2J\u009b" + override))
                .isEqualTo("é 日本\\\\t\\r\\n\\u001b[2J\\u009b\\u202e");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "999, 999", "1000, '1,000'", "-100, -100", "-123456, '-123,456'", "59986052, '59,986,052'"})
    void groupsDigits(long value, String text) {
        assertThat(Text.number(value)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"85, 85 ms", "1000, 1.0 s", "12345, 12.3 s", "245000, 4 min 5 s"})
    void spellsDurations(long millis, String text) {
        assertThat(Text.duration(Duration.ofMillis(millis))).isEqualTo(text);
    }
}
