package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import java.time.Duration;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Makes a client from the environment, system properties and profiles, as other AWS tools do. */
final class StandardClient {
    /** Reads, uploads and a commit each keep to their own width. This only ensures that none waits for another. */
    private static final int CONNECTIONS = 256;

    private static final int ATTEMPTS = 10;

    private StandardClient() {}

    static S3Client create() {
        try {
            // Only a finished client tells whether any of the SDK's many sources names an endpoint.
            S3Client other =
                    builder().region(otherServersRegion()).forcePathStyle(true).build();
            if (other.serviceClientConfiguration().endpointOverride().isPresent()) {
                return other;
            }
            other.close();
            return builder().region(awsRegion()).crossRegionAccessEnabled(true).build();
        } catch (SdkClientException | IllegalArgumentException | IllegalStateException | NullPointerException e) {
            // The SDK's text may quote an endpoint's password or a line of the credentials file.
            throw Failure.usage(
                    "the AWS configuration is not valid. Check that AWS_ENDPOINT_URL starts with https:// or"
                            + " http://, the other AWS_ variables, and the files in ~/.aws");
        }
    }

    /** Most other servers have no regions, but a signature needs one. */
    private static Region otherServersRegion() {
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkClientException none) {
            return Region.US_EAST_1;
        }
    }

    private static Region awsRegion() {
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException none) {
            throw Failure.usage("no AWS region is set for s3:// locations. Set AWS_REGION or a region in your profile,"
                    + " or AWS_ENDPOINT_URL for a server other than Amazon's");
        }
    }

    static S3ClientBuilder builder() {
        return S3Client.builder()
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(CONNECTIONS)
                        .socketTimeout(Duration.ofSeconds(60))
                        .expectContinueEnabled(false)
                        .useIdleConnectionReaper(false))
                // Each body is sent with its MD5, which every server checks; many reject the SDK's newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                .overrideConfiguration(client -> client.retryStrategy(retries()));
    }

    /** The SDK's defaults suit a service that should fail fast. A job of many thousand requests should outlast a spell. */
    static RetryStrategy retries() {
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS))
                .circuitBreakerEnabled(false)
                .backoffStrategy(BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(5)))
                .throttlingBackoffStrategy(
                        BackoffStrategy.exponentialDelay(Duration.ofMillis(200), Duration.ofSeconds(20)))
                .build();
    }
}
