package dev.marquetry.s3.internal;

import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a bucket, and a relay that its jobs go through. */
abstract class BehindRelay {
    @TempDir
    Path scratch;

    Bucket bucket;
    Relay relay;

    @BeforeEach
    void open() {
        bucket = new Bucket(scratch);
        relay = new Relay();
    }

    @AfterEach
    void close() throws IOException {
        relay.close();
    }

    Job read(String input) {
        return Marquetry.read(input).using(relay.connector()).threads(2);
    }

    /** A job over local rows with the ids of a range, and their remainders in {@code k}. */
    Job rows(long from, long to, int partitions) {
        return read(bucket.localRows(
                        "SELECT range AS id, range % " + partitions + " AS k FROM range(" + from + ", " + to + ")")
                .toString());
    }

    Storage storage(Duration leaseTerm) {
        return new S3Storage(relay.client(), false, leaseTerm);
    }
}
