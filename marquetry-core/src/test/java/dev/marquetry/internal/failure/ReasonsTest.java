package dev.marquetry.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReasonsTest {
    @Test
    void secretsEscapesAndTracesAreLeftOut() {
        assertThat(reason("cannot fetch https://ann:pa/ss@host/a.jar now.\n\tat Fetcher"))
                .isEqualTo("cannot fetch https://host/a.jar now");
        assertThat(reason("403, HEAD, https://host/a?sv=1&sig=secret failed"))
                .isEqualTo("403, HEAD, https://host/a failed");
        assertThat(reason("a\033[2Jb")).isEqualTo("a [2Jb");
    }

    @Test
    void plainLocationsStay() {
        String text = "abfs://data@account/a hdfs://node:8020/mail=a@b hdfs://node/part-?.parquet";

        assertThat(reason(text)).isEqualTo(text);
    }

    private static String reason(String message) {
        return Reasons.of(new RuntimeException(message));
    }
}
