package dev.marquetry.s3.internal;

import java.net.URI;
import java.time.Duration;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The S3 server of all tests: S3Proxy in this JVM, or the one on this machine that {@code -Ds3.port} names. */
final class Server {
    static final String ACCESS_KEY = "marquetry-test";
    static final String SECRET_KEY = "never-print-this-secret";
    static final int PORT = start();
    static final S3Client CLIENT = client(PORT).build();

    private Server() {}

    private static int start() {
        Integer external = Integer.getInteger("s3.port");
        if (external != null) {
            return external;
        }
        S3Proxy proxy = S3Proxy.builder()
                .blobStore(new TransientNio2BlobStore())
                .awsAuthentication(AuthenticationType.AWS_V4, ACCESS_KEY, SECRET_KEY)
                .endpoint(URI.create("http://127.0.0.1:0"))
                .ignoreUnknownHeaders(true)
                .build();
        try {
            proxy.start();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        return proxy.getPort();
    }

    /** The standard client, but for its pauses between attempts. */
    static S3ClientBuilder client(int port) {
        BackoffStrategy brief = BackoffStrategy.fixedDelay(Duration.ofMillis(20));
        RetryStrategy retries = StandardClient.retries().toBuilder()
                .backoffStrategy(brief)
                .throttlingBackoffStrategy(brief)
                .build();
        return StandardClient.builder()
                .overrideConfiguration(client -> client.retryStrategy(retries))
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)));
    }
}
