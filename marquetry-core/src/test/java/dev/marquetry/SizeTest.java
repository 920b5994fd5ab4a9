package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "12b, 12",
        "1kb, 1000",
        "1k, 1024",
        "256MB, 256000000",
        "256m, 268435456",
        "256mib, 268435456",
        "1Gi, 1073741824",
        "1.5 GB, 1500000000",
        ".5g, 536870912",
        "0.1KiB, 102",
        "010MB, 10000000",
        "2TB, 2000000000000"
    })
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
