package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.LongStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new bucket, filled and judged with the plain SDK and DuckDB. */
final class Bucket {
    final String name = "test-" + UUID.randomUUID();
    private final S3Client client = Server.CLIENT;
    private final Path scratch;

    Bucket(Path scratch) {
        this.scratch = scratch;
        client.createBucket(request -> request.bucket(name));
    }

    String at(String key) {
        return "s3://" + name + "/" + key;
    }

    void put(String key, byte[] bytes) {
        client.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(bytes));
    }

    void putRows(String key, String query) {
        try {
            put(key, Files.readAllBytes(localRows(query)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path localRows(String query) {
        Path file = scratch.resolve(UUID.randomUUID() + ".parquet");
        sql("COPY (" + query + ") TO '" + file + "'");
        return file;
    }

    byte[] get(String key) {
        return client.getObjectAsBytes(request -> request.bucket(name).key(key)).asByteArray();
    }

    void delete(String key) {
        client.deleteObject(request -> request.bucket(name).key(key));
    }

    List<String> keys() {
        return client.listObjectsV2Paginator(request -> request.bucket(name)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    /** MinIO lists from a cache here, so each is asked for again. */
    List<MultipartUpload> uploads() {
        return client.listMultipartUploads(request -> request.bucket(name)).uploads().stream()
                .filter(upload ->
                        client
                                .listMultipartUploads(
                                        request -> request.bucket(name).prefix(upload.key()))
                                .uploads()
                                .stream()
                                .anyMatch(open -> open.uploadId().equals(upload.uploadId())))
                .toList();
    }

    /** The column {@code id} of all Parquet objects under a prefix, in order of value. */
    List<Long> ids(String prefix) {
        List<String> files = new ArrayList<>();
        for (String key : keys()) {
            if (key.startsWith(prefix) && key.endsWith(".parquet")) {
                Path file = scratch.resolve(UUID.randomUUID() + ".parquet");
                client.getObject(request -> request.bucket(name).key(key), file);
                files.add("'" + file + "'");
            }
        }
        return files.isEmpty() ? List.of() : sql("SELECT id FROM read_parquet(" + files + ") ORDER BY id");
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    /** No staging folder and no incomplete upload is left. */
    void assertTidy() {
        assertThat(keys()).noneMatch(key -> key.contains(".marquetry"));
        assertThat(uploads()).isEmpty();
    }

    private static List<Long> sql(String query) {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        List<Long> values = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = duck.createStatement()) {
            if (statement.execute(query)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getLong(1));
                }
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return values;
    }
}
