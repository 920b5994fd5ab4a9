package dev.marquetry.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.layout.HiveNames.Segment;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveNamesTest {
    @DisabledOnOs(OS.WINDOWS)
    @ParameterizedTest
    @CsvSource({
        "AC/DC, k=AC%2FDC",
        "a b+é, k=a b+é",
        "'', k=",
        ", k=__HIVE_DEFAULT_PARTITION__",
        "NULL, k=%4EULL",
        "null, k=%6Eull",
        "../.., k=..%2F..",
        "2024-01-02 03:04:05, k=2024-01-02 03%3A04%3A05",
        "50%=*?, k=50%25%3D%2A%3F"
    })
    void writesSparksSpelling(String value, String folder) {
        assertThat(HiveNames.segment("k", value)).isEqualTo(folder);
        assertThat(HiveNames.parse(folder)).isEqualTo(new Segment("k", value, false));
    }

    @ParameterizedTest
    @CsvSource({"a%20b, a b", "a+b, a+b", "%c3%A9, é", "100%, 100%", "%zz%4, %zz%4", "%FF, %FF", "a=b, a=b"})
    void readsOtherWritersSpellings(String spelled, String value) {
        assertThat(HiveNames.parse("k=" + spelled).value()).isEqualTo(value);
    }

    @Test
    void keepsNullApartFromText() {
        assertThatThrownBy(() -> HiveNames.escapeValue(HiveNames.NULL_MARKER))
                .hasMessageContaining(HiveNames.NULL_MARKER);
        assertThat(HiveNames.parse("k=NULL")).isEqualTo(new Segment("k", "NULL", true));
        assertThat(HiveNames.identity("k=" + HiveNames.NULL_MARKER)).isNotEqualTo(HiveNames.identity("k=%25"));
    }

    @Test
    void findsTheRootAndOnePartitionUnderTwoSpellings() {
        assertThat(HiveNames.root("/x=1/events/y=2/m=3")).isEqualTo("/x=1/events");
        assertThat(HiveNames.root("/y=2")).isEqualTo("/");
        assertThat(HiveNames.identity("k=a b/j=é")).isEqualTo(HiveNames.identity("k=a%20b/j=%C3%A9"));
        assertThat(HiveNames.identity("k=a%2Fj%3Db")).isNotEqualTo(HiveNames.identity("k=a/j=b"));
    }

    @Property(tries = 300, seed = "1")
    void anyTextComesBackFromOneVisibleFolder(
            @ForAll @NotEmpty @Chars({'.', '_', '=', '/', '%', '4', 'é'}) String key, @ForAll String value) {
        String name = HiveNames.segment(key, value);
        assertThat(name).doesNotContain("/", "\0");
        assertThat(HiveNames.isHidden(name, true)).isFalse();
        assertThat(HiveNames.parse(name)).isEqualTo(new Segment(key, value, false));
    }
}
