package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.IfExists;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The standard configuration, and what a user is told when it is wrong. */
class ConfigurationTest extends BehindRelay {
    @BeforeEach
    void configure() {
        System.setProperty("aws.endpointUrl", "http://localhost:" + Server.PORT);
        System.setProperty("aws.accessKeyId", Server.ACCESS_KEY);
        System.setProperty("aws.secretAccessKey", Server.SECRET_KEY);
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    @AfterEach
    void forget() {
        List.of("endpointUrl", "accessKeyId", "secretAccessKey", "configFile", "profile", "maxAttempts")
                .forEach(name -> System.clearProperty("aws." + name));
    }

    private void assertFails(Runnable job, String message) {
        Throwable thrown = catchThrowable(job::run);
        assertThat(thrown).isInstanceOf(MarquetryException.class).hasMessageContaining(message);
        assertThat(thrown.getMessage()).doesNotContain("\n");
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(Server.SECRET_KEY);
    }

    private void head() {
        Marquetry.read(bucket.at("data")).head(1);
    }

    @Test
    void anEndpointNeedsNoRegionAndAJobLeavesNoThreads() {
        Path input = bucket.localRows("SELECT range AS id FROM range(5)");
        Marquetry.read(input).writeTo(bucket.at("data"));

        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 5));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("marquetry"));
    }

    @Test
    void aProfileGivesKeysAndRegion() throws IOException {
        System.clearProperty("aws.accessKeyId");
        System.clearProperty("aws.secretAccessKey");
        Path config = Files.writeString(
                scratch.resolve("config"),
                "[profile lake]\nregion = eu-west-1\naws_access_key_id = " + Server.ACCESS_KEY
                        + "\naws_secret_access_key = " + Server.SECRET_KEY + "\n");
        System.setProperty("aws.configFile", config.toString());
        System.setProperty("aws.profile", "lake");
        bucket.putRows("data/a.parquet", "SELECT 1 AS id");

        assertThat(Marquetry.read(bucket.at("data")).head(1)).hasSize(1);
        try (S3Client client = StandardClient.create()) {
            assertThat(client.serviceClientConfiguration().region()).isEqualTo(Region.EU_WEST_1);
        }
    }

    @Test
    void aMissingBucketIsNamed() {
        assertFails(() -> Marquetry.read("s3://no-such-bucket/data").head(1), "there is no bucket no-such-bucket");
        assertFails(() -> rows(0, 1, 1).writeTo("s3://no-such-bucket/data"), "there is no bucket no-such-bucket");
    }

    @Test
    void missingAndWrongCredentialsAreToldApart() {
        System.setProperty("aws.secretAccessKey", Server.SECRET_KEY + "-mistyped");
        assertFails(this::head, "does not accept the credentials");
        System.clearProperty("aws.accessKeyId");
        assertFails(this::head, "no AWS credentials could be loaded");
    }

    /** Only makes a client, so that no request can leave this machine. */
    @Test
    void amazonNeedsARegion() {
        System.clearProperty("aws.endpointUrl");
        assertThatThrownBy(StandardClient::create).hasMessageContaining("Set AWS_REGION");
    }

    @Test
    void secretsInALocationOrAnEndpointAreNotRepeated() {
        assertFails(
                () -> Marquetry.read("s3://key:" + Server.SECRET_KEY + "@bucket/a")
                        .head(1),
                "s3://BUCKET/KEY");
        System.setProperty("aws.endpointUrl", "key " + Server.SECRET_KEY);
        assertFails(this::head, "AWS_ENDPOINT_URL starts with");
        System.setProperty("aws.endpointUrl", "htps://id:" + Server.SECRET_KEY + "@localhost:" + Server.PORT);
        assertFails(this::head, "must be 'http' or 'https'");
    }

    @Test
    void aServerThatStaysBusyOrSilentIsReported() throws IOException {
        System.setProperty("aws.maxAttempts", "2");
        relay.close();
        relay = new Relay();
        relay.decide(request -> Relay.Fate.THROTTLE);
        assertFails(() -> read(bucket.at("data")).head(1), "too busy");
        assertThat(relay.requests("head")).hasSize(2);
        relay.decide(request -> Relay.Fate.DROP_REQUEST);
        assertFails(() -> read(bucket.at("data")).head(1), "the connection failed on every attempt");
    }

    @Test
    void aMissingPermissionIsNamed() {
        bucket.putRows("data/a.parquet", "SELECT 1 AS id");
        relay.decide(request -> request.target().endsWith("/a.parquet") ? Relay.Fate.DENY : Relay.Fate.PASS);
        assertFails(() -> read(bucket.at("data/a.parquet")).head(1), "permission denied. It needs s3:GetObject");
        relay.decide(request -> Relay.Fate.DENY);
        assertFails(() -> read(bucket.at("data")).head(1), "s3:ListBucket");
        relay.decide(request -> request.writes() ? Relay.Fate.DENY : Relay.Fate.PASS);
        assertFails(() -> rows(0, 1, 1).writeTo(bucket.at("other")), "permission is denied");
    }

    @Test
    void aUserWhoIsConfinedToTheDatasetStagesInsideIt() {
        relay.decide(request -> request.target().contains("/lake/data/")
                        || request.target().contains("prefix=lake%2Fdata%2F")
                        || request.kind().equals("deleteAll")
                ? Relay.Fate.PASS
                : Relay.Fate.DENY);
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("lake/data"));
        read(bucket.at("lake/data"))
                .partitionBy("bucket(2,id)")
                .ifExists(IfExists.REPLACE)
                .writeTo(bucket.at("lake/data"));

        assertThat(bucket.ids("lake/data/id_bucket")).isEqualTo(Bucket.range(0, 10));
        assertThat(relay.requests("lock")).allMatch(request -> request.target().contains("data/.marquetry.staging/"));
        bucket.assertTidy();
    }
}
