package dev.marquetry.s3;

import dev.marquetry.Connector;
import dev.marquetry.s3.internal.S3Provider;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Lets a job use an S3 client of your own. Without one, {@code s3://} locations use the AWS SDK's standard
 * configuration.
 *
 * <pre>{@code
 * Marquetry.read("s3://logs/events").using(S3.connector(client)).sortBy("ts").writeTo("s3://logs/sorted");
 * }</pre>
 */
public final class S3 {
    private S3() {}

    /**
     * Serves {@code s3://} locations through a client, which jobs share and never close. Its retries and timeouts are
     * used as they are. Give it at least 100 connections for each job that runs at a time.
     */
    public static Connector connector(S3Client client) {
        return Connector.of(new S3Provider(client));
    }
}
