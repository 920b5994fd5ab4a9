package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Shows a bucket's keys as files and folders. A folder exists while a key starts with its name and a slash. */
final class Listings {
    /** Hadoop's older clients and EMR mark a folder with an empty object beside it, whose name ends so. */
    static final String SIDE_MARKER = "_$folder$";

    /** A short page that nearly always reaches from a name to the folder of that name. */
    private static final int GLANCE_KEYS = 20;

    private static final int MILLISECOND_NANOS = 1_000_000;

    private final Requests requests;

    Listings(Requests requests) {
        this.requests = requests;
    }

    /** The time has whole seconds, so the ETag sets its last digits: a journal then sees a rewrite in the same second. */
    static FileEntry file(String location, long length, String eTag, Instant modified) {
        String version = eTag.replace("\"", "");
        long nanos = TimeUnit.SECONDS.toNanos(modified.getEpochSecond())
                + Math.floorMod(version.hashCode(), MILLISECOND_NANOS);
        return new FileEntry(location, length, version, nanos, FileEntry.Kind.FILE, false);
    }

    static FileEntry file(String location, HeadObjectResponse head) {
        return file(location, head.contentLength(), head.eTag(), head.lastModified());
    }

    private static FileEntry file(String location, S3Object object) {
        return file(location, object.size(), object.eTag(), object.lastModified());
    }

    static FileEntry folder(String location) {
        return new FileEntry(location, 0, "", 0, FileEntry.Kind.FOLDER, false);
    }

    /** Whether a name is one that a job only looks for, in case a table format or another job has put it there. */
    static boolean isSign(String location) {
        String name = Locations.name(location);
        return name.startsWith(".") || name.startsWith("_") || name.equals("metadata");
    }

    /** Whether one request shows that a name is neither a file nor a folder. */
    boolean isSurelyAbsent(ObjectName name) {
        ListObjectsV2Response page = glance(name, name.key(), GLANCE_KEYS);
        return page != null
                && !Boolean.TRUE.equals(page.isTruncated())
                && page.contents().stream()
                        .noneMatch(object -> object.key().startsWith(name.prefix())
                                || object.key().equals(name.key()))
                && page.commonPrefixes().stream()
                        .noneMatch(common -> common.prefix().equals(name.prefix()));
    }

    /** What a listing shows at a location that could not be read as an object. */
    @Nullable
    FileEntry find(String location, ObjectName name) {
        ListObjectsV2Response inside = glance(name, name.prefix(), 1);
        if (inside == null) {
            // A policy that confines a user to a dataset also hides what lies around it.
            if (isSign(location)) {
                return null;
            }
            throw Action.READ.failure(name, 403, "");
        }
        return name.key().isEmpty() || holdsAnything(inside) ? folder(location) : null;
    }

    /** An object that a listing shows, for where reading it is denied. */
    @Nullable
    FileEntry findObject(String location, ObjectName name) {
        ListObjectsV2Response page = glance(name, name.key(), 1);
        if (page == null || page.contents().isEmpty()) {
            return null;
        }
        S3Object first = page.contents().get(0);
        return first.key().equals(name.key()) ? file(location, first) : null;
    }

    boolean isFolder(ObjectName name) {
        ListObjectsV2Response inside = glance(name, name.prefix(), 1);
        return inside != null && holdsAnything(inside);
    }

    private static boolean holdsAnything(ListObjectsV2Response page) {
        return !page.contents().isEmpty()
                || !page.commonPrefixes().isEmpty()
                || Boolean.TRUE.equals(page.isTruncated());
    }

    /** The objects that mark a folder, or null if it holds anything else. */
    @Nullable
    List<ObjectName> markersOfEmpty(ObjectName name) {
        List<ObjectName> markers = new ArrayList<>();
        ListObjectsV2Response inside = glance(name, name.prefix(), 2);
        if (inside == null) {
            return markers;
        }
        if (!subFolders(name, inside).isEmpty() || Boolean.TRUE.equals(inside.isTruncated())) {
            return null;
        }
        for (S3Object object : inside.contents()) {
            if (!object.key().equals(name.prefix()) || object.size() > 0) {
                return null;
            }
            markers.add(name.withKey(object.key()));
        }
        ObjectName beside = name.withKey(name.key() + SIDE_MARKER);
        HeadObjectResponse found = requests.head(beside);
        if (found != null && found.contentLength() == 0) {
            markers.add(beside);
        }
        return markers;
    }

    /** Some servers count a folder's own marker among its sub-folders. */
    private static List<CommonPrefix> subFolders(ObjectName folder, ListObjectsV2Response page) {
        return page.commonPrefixes().stream()
                .filter(common -> !common.prefix().equals(folder.prefix()))
                .toList();
    }

    /** A first page, or null if listing is denied. */
    private @Nullable ListObjectsV2Response glance(ObjectName name, String prefix, int keys) {
        return requests.attempt(
                Action.LIST,
                name,
                answer -> Requests.code(answer).equals("AccessDenied"),
                s3 -> s3.listObjectsV2(
                        request(name, prefix).delimiter("/").maxKeys(keys).build()));
    }

    List<FileEntry> list(String folder, String start) {
        ObjectName name = ObjectName.of(folder);
        int skip = name.prefix().length();
        // Keyed by name and kind, since a file and a folder can share a name.
        Map<String, FileEntry> entries = new TreeMap<>();
        // MinIO takes a prefix that ends in a lone dot for a path, and refuses it.
        String asked = start.equals(".") || start.equals("..") ? "" : start;
        forEachPage(name, request(name, name.prefix() + asked).delimiter("/"), page -> {
            for (S3Object object : page.contents()) {
                String child = object.key().substring(skip);
                if (!child.isEmpty() && !child.endsWith("/") && !(object.size() == 0 && child.endsWith(SIDE_MARKER))) {
                    ObjectName.requirePlain(child, name.withKey(object.key()).location());
                    entries.put(child, file(Locations.child(folder, child), object));
                }
            }
            for (CommonPrefix common : subFolders(name, page)) {
                String child = common.prefix().substring(skip, common.prefix().length() - 1);
                ObjectName.requirePlain(child, name.withKey(common.prefix()).location());
                entries.put(child + "\0", folder(Locations.child(folder, child)));
                // Some tools mark a folder with an empty object of its very name.
                entries.computeIfPresent(child, (key, file) -> file.length() == 0 ? null : file);
            }
        });
        entries.keySet().removeIf(child -> !child.startsWith(start));
        return new ArrayList<>(entries.values());
    }

    /** All objects below a folder, at any depth. */
    List<ObjectName> below(ObjectName folder) {
        List<ObjectName> names = new ArrayList<>();
        forEachPage(
                folder,
                request(folder, folder.prefix()),
                page -> page.contents().forEach(object -> names.add(folder.withKey(object.key()))));
        return names;
    }

    private void forEachPage(
            ObjectName name, ListObjectsV2Request.Builder request, Consumer<ListObjectsV2Response> consumer) {
        ListObjectsV2Response page;
        do {
            page = requests.call(Action.LIST, name, s3 -> s3.listObjectsV2(request.build()));
            consumer.accept(page);
            request.continuationToken(page.nextContinuationToken());
        } while (Boolean.TRUE.equals(page.isTruncated()));
    }

    /** Keys come URL-encoded, since XML cannot carry them all. The SDK decodes them. */
    private static ListObjectsV2Request.Builder request(ObjectName name, String prefix) {
        return ListObjectsV2Request.builder()
                .bucket(name.bucket())
                .prefix(prefix)
                .encodingType(EncodingType.URL);
    }
}
