package dev.marquetry.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.work.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class OutboxTest {
    @Test
    void aStrayInterruptDropsNoMessage() {
        List<Integer> receivers = new ArrayList<>();
        try (Outbox outbox = new Outbox(messages -> {
            Thread.currentThread().interrupt();
            for (int receiver = 0; receiver < 7; receiver++) {
                messages.accept(new byte[1], receiver);
            }
        })) {
            outbox.forEachRemaining(message -> receivers.add(message._1()));
        }

        assertThat(receivers).containsExactly(0, 1, 2, 3, 4, 5, 6);
    }

    /** A file system written in Scala can throw one from anywhere. */
    @Test
    void aCheckedExceptionFailsTheTask() {
        IOException thrown = new IOException("undeclared");
        try (Outbox outbox = new Outbox(messages -> {
            throw Workers.rethrown(thrown);
        })) {
            assertThatThrownBy(outbox::hasNext).isSameAs(thrown);
        }
    }
}
