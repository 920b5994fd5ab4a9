package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
    @ParameterizedTest
    @CsvFileSource(resources = "sizes.csv")
    void reads(String text, long bytes) {
        assertThat(Size.parse(text).bytes()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GB", "-1GB", "1.2.3m", "1e9", "1 XB", "1GBs", "1,5GB", "1ib", "99999999999TB"})
    void refuses(String text) {
        assertThatThrownBy(() -> Size.parse(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("'" + text + "' is not a size");
    }

    @ParameterizedTest
    @CsvSource({"999, 999 B", "1000, 1 KB", "999960, 1 MB", "1549000000, 1.5 GB", "5000000000000000, 5000 TB"})
    void roundsForPeople(long bytes, String text) {
        assertThat(new Size(bytes)).hasToString(text);
    }
}
