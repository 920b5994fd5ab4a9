/** Reads and writes {@code s3://} locations. */
module dev.marquetry.s3 {
    requires transitive dev.marquetry;
    requires software.amazon.awssdk.awscore;
    requires software.amazon.awssdk.core;
    requires software.amazon.awssdk.http.apache5;
    requires software.amazon.awssdk.metrics;
    requires software.amazon.awssdk.regions;
    requires software.amazon.awssdk.retries.api;
    requires transitive software.amazon.awssdk.services.s3;
    requires software.amazon.awssdk.utils;
    // The SDK's modules are automatic, so they cannot ask for this themselves.
    requires org.slf4j;

    exports dev.marquetry.s3;

    provides dev.marquetry.internal.storage.StorageProvider with
            dev.marquetry.s3.internal.S3Provider;
}
