package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.IfExists;
import dev.marquetry.Marquetry;
import dev.marquetry.s3.S3;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.GetObjectAclResponse;
import software.amazon.awssdk.services.s3.model.Grant;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.Permission;

/** Neither test server has several KMS keys or grants, so the client plays that part of S3. */
class AccessTest extends BehindRelay {
    private static final String EVERYONE = "http://acs.amazonaws.com/groups/global/AllUsers";

    private final Map<String, String> kmsKeys = new ConcurrentHashMap<>();
    private final Map<String, List<String>> readers = new ConcurrentHashMap<>();
    private final Map<String, CreateMultipartUploadRequest> begun = new ConcurrentHashMap<>();
    private Runnable onBegin = () -> {};

    private void replace(IfExists mode, int partitions) {
        Path input = bucket.localRows("SELECT range AS id, range % " + partitions + " AS k FROM range(10, 20)");
        try (S3Client client = Server.client(Server.PORT)
                .overrideConfiguration(configuration -> configuration.addExecutionInterceptor(new Amazon()))
                .build()) {
            Marquetry.read(input)
                    .using(S3.connector(client))
                    .partitionBy("k")
                    .ifExists(mode)
                    .writeTo(bucket.at("data"));
        }
    }

    private void old(String key, String kmsKey, String... grantees) {
        bucket.putRows(key, "SELECT 1::BIGINT AS id");
        if (kmsKey != null) {
            kmsKeys.put(key, kmsKey);
        }
        readers.put(key, List.of(grantees));
    }

    private CreateMultipartUploadRequest upload(int partition) {
        return begun.get("data/k=" + partition + "/part-00000.parquet");
    }

    @Test
    void eachPartitionKeepsItsKeyAndTheGrantsThatAllItsObjectsHad() {
        old("data/k=0/a.parquet", "first", EVERYONE, "partner");
        old("data/k=0/b.parquet", null, "partner");
        old("data/k=1/a.parquet", "second");
        replace(IfExists.REPLACE_PARTITIONS, 3);

        assertThat(upload(0).serverSideEncryptionAsString()).isEqualTo("aws:kms");
        assertThat(upload(0).ssekmsKeyId()).isEqualTo("first");
        assertThat(upload(0).grantRead()).isEqualTo("id=\"partner\"");
        assertThat(upload(1).ssekmsKeyId()).isEqualTo("second");
        assertThat(upload(1).grantRead()).isNull();
        assertThat(upload(2).ssekmsKeyId()).isNull();
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(10, 20));
    }

    @Test
    void objectsUnderDifferentKeysAreNotMergedAndNoWorkIsDone() {
        old("data/a.parquet", "first");
        old("data/b.parquet", "second");

        assertThatThrownBy(() -> replace(IfExists.REPLACE, 2)).hasMessageContaining("its KMS key differs");
        assertThat(begun).isEmpty();
        bucket.assertTidy();
    }

    @Test
    void aGrantThatIsWithdrawnDuringTheJobStopsItsCommit() {
        old("data/k=0/a.parquet", null, EVERYONE);
        onBegin = readers::clear;

        assertThatThrownBy(() -> replace(IfExists.REPLACE, 1)).hasMessageContaining("was narrowed while the job ran");
        assertThat(upload(0).grantRead()).isEqualTo("uri=\"" + EVERYONE + "\"");
        assertThat(bucket.keys()).containsExactly("data/k=0/a.parquet");
        bucket.assertTidy();
    }

    private final class Amazon implements ExecutionInterceptor {
        @Override
        public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
            if (!(context.request() instanceof CreateMultipartUploadRequest request)) {
                return context.request();
            }
            begun.put(request.key(), request);
            onBegin.run();
            return CreateMultipartUploadRequest.builder()
                    .bucket(request.bucket())
                    .key(request.key())
                    .metadata(request.metadata())
                    .build();
        }

        @Override
        public SdkResponse modifyResponse(Context.ModifyResponse context, ExecutionAttributes attributes) {
            String key = context.request().getValueForField("Key", String.class).orElse("");
            if (context.response() instanceof HeadObjectResponse head && kmsKeys.containsKey(key)) {
                return head.toBuilder()
                        .serverSideEncryption("aws:kms")
                        .ssekmsKeyId(kmsKeys.get(key))
                        .build();
            }
            if (context.response() instanceof GetObjectAclResponse list) {
                return list.toBuilder()
                        .grants(readers.getOrDefault(key, List.of()).stream()
                                .map(reader -> Grant.builder()
                                        .permission(Permission.READ)
                                        .grantee(grantee -> grantee.uri(reader.equals(EVERYONE) ? reader : null)
                                                .id(reader.equals(EVERYONE) ? null : reader))
                                        .build())
                                .toList())
                        .build();
            }
            return context.response();
        }
    }
}
