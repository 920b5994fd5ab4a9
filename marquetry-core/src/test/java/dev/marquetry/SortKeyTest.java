package dev.marquetry;

import static dev.marquetry.SortKey.ascending;
import static dev.marquetry.SortKey.descending;
import static dev.marquetry.SortKey.hilbert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortKeyTest {
    @Test
    void readsDirectionsAndNullOrders() {
        assertThat(SortKey.parse("a, b:desc,c.d:DESC:nulls-first,e:nulls-first:asc,f:nulls-last"))
                .containsExactly(
                        ascending("a"),
                        descending("b"),
                        descending("c.d").nullsFirst(),
                        ascending("e").nullsFirst(),
                        ascending("f"));
    }

    @Test
    void quotesHideSeparatorsAndWords() {
        assertThat(SortKey.parse("\"a,b:desc\":desc,`hilbert(x,y)`,desc,Hilbert(\"p,q\", r.s)"))
                .containsExactly(
                        descending("\"a,b:desc\""),
                        ascending("`hilbert(x,y)`"),
                        ascending("desc"),
                        hilbert("\"p,q\"", "r.s"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "\"a:b\".c:desc:nulls-first", "hilbert(a,b,c)"})
    void printsAsItIsRead(String text) {
        assertThat(SortKey.parse(text).get(0)).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''                | lacks its column",
                "a,,b              | lacks its column",
                ":desc             | lacks its column",
                "a:down            | cannot take 'down'",
                "a:asc:desc        | cannot take 'desc'",
                "hilbert(a)        | two columns or more",
                "hilbert(a,b):desc | no direction",
                "hilbert(a,b       | parentheses",
                "\"a               | quotes"
            })
    void refuses(String text, String reason) {
        assertThatThrownBy(() -> SortKey.parse(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(reason);
    }
}
