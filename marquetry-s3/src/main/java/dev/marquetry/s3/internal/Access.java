package dev.marquetry.s3.internal;

import static dev.marquetry.internal.storage.Permissions.refusal;

import dev.marquetry.internal.storage.Storage.Succession;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.GetObjectAclResponse;
import software.amazon.awssdk.services.s3.model.Grant;
import software.amazon.awssdk.services.s3.model.Grantee;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.Permission;

/** Works out the encryption key and the grants that new objects take from those they replace. Thread-safe. */
final class Access {
    /** A KMS key and the way it is used. */
    record Key(String algorithm, String id, boolean bucketKey) {}

    /** With no key the bucket's default applies, and with no grants an object is private. */
    record Inherited(@Nullable Key key, Set<String> grants) {
        void applyTo(CreateMultipartUploadRequest.Builder request) {
            if (key != null) {
                request.serverSideEncryption(key.algorithm)
                        .ssekmsKeyId(key.id)
                        .bucketKeyEnabled(key.bucketKey ? Boolean.TRUE : null);
            }
            request.grantRead(grantees(Permission.READ))
                    .grantReadACP(grantees(Permission.READ_ACP))
                    .grantWriteACP(grantees(Permission.WRITE_ACP))
                    .grantFullControl(grantees(Permission.FULL_CONTROL));
        }

        private @Nullable String grantees(Permission permission) {
            String start = permission + " ";
            String all = grants.stream()
                    .filter(grant -> grant.startsWith(start))
                    .map(grant -> grant.substring(start.length()))
                    .collect(Collectors.joining(", "));
            return all.isEmpty() ? null : all;
        }
    }

    /** What an upload was begun with. Nearly all have the same. */
    private record Given(String kmsKey, Set<String> grants) {}

    private final Requests requests;
    private final Map<String, Optional<Key>> keys = new ConcurrentHashMap<>();
    private final Map<Key, Optional<Key>> distinctKeys = new ConcurrentHashMap<>();
    /** Many new files may share one long list of old ones. */
    private final Map<List<String>, Inherited> byList = Collections.synchronizedMap(new IdentityHashMap<>());

    Access(Requests requests) {
        this.requests = requests;
    }

    Inherited inheritedFrom(List<String> old) {
        Inherited known = byList.get(old);
        if (known == null) {
            known = new Inherited(commonKey(old), commonGrants(old));
            byList.put(old, known);
        }
        return known;
    }

    /** Refuses uploads that would be more readable than their predecessors. An upload's access cannot be changed. */
    void check(List<Succession> successions, Function<String, @Nullable Handle> handles) {
        Set<String> allOld = new HashSet<>();
        Set<String> successors = new HashSet<>();
        for (Succession succession : successions) {
            allOld.addAll(succession.old());
            successors.addAll(succession.successors());
        }
        Requests.OVERLAP.forEach(List.copyOf(allOld), this::keyOf);
        Map<String, Given> uploads = new ConcurrentHashMap<>();
        Map<Given, Given> distinct = new ConcurrentHashMap<>();
        Requests.OVERLAP.forEach(List.copyOf(successors), staged -> {
            Handle handle = handles.apply(staged);
            if (handle != null) {
                uploads.put(
                        staged, distinct.computeIfAbsent(new Given(handle.kmsKey(), handle.grants()), given -> given));
            }
        });
        Requests.OVERLAP.forEach(successions, succession -> check(succession, uploads));
    }

    private void check(Succession succession, Map<String, Given> uploads) {
        Key key = commonKey(succession.old());
        Set<String> given = new HashSet<>();
        for (String successor : succession.successors()) {
            Given upload = uploads.get(successor);
            if (upload != null) {
                if (key != null && !key.id.equals(upload.kmsKey)) {
                    throw refusal(succession.old().get(0), "its KMS key was not given to the new files");
                }
                given.addAll(upload.grants);
            }
        }
        if (!given.isEmpty() && !commonGrants(succession.old()).containsAll(given)) {
            throw refusal(succession.old().get(0), "its access control list was narrowed while the job ran");
        }
    }

    /** S3's own keys keep nobody out, so only KMS keys count. */
    private @Nullable Key commonKey(List<String> old) {
        Key common = null;
        for (String location : old) {
            Key key = keyOf(location).orElse(null);
            if (key != null && common != null && !key.id.equals(common.id)) {
                throw refusal(location, "its KMS key differs from that of other files that are replaced with it");
            }
            common = common == null ? key : common;
        }
        return common;
    }

    private Optional<Key> keyOf(String location) {
        Optional<Key> known = keys.get(location);
        if (known != null) {
            return known;
        }
        ObjectName name = ObjectName.of(location);
        // S3 refuses to describe an object under a customer's key, and a denial must not pass for "no key".
        HeadObjectResponse head = requests.attempt(
                Action.READ,
                name,
                answer -> answer.statusCode() == 400,
                s3 -> s3.headObject(request -> request.bucket(name.bucket()).key(name.key())));
        if (head == null) {
            throw refusal(location, "it is encrypted with a customer-provided key");
        }
        Optional<Key> key = head.ssekmsKeyId() == null
                ? Optional.empty()
                : distinctKeys.computeIfAbsent(
                        new Key(
                                head.serverSideEncryptionAsString(),
                                head.ssekmsKeyId(),
                                Boolean.TRUE.equals(head.bucketKeyEnabled())),
                        Optional::of);
        keys.put(location, key);
        return key;
    }

    /** What all the objects grant. The first private one settles it, so this is nearly always one request. */
    private Set<String> commonGrants(List<String> old) {
        Set<String> common = new TreeSet<>();
        for (int from = 0, to = 1; from < old.size(); from = to, to = Math.min(old.size(), to + Requests.WIDTH)) {
            for (Set<String> grants : Requests.OVERLAP.map(old.subList(from, to), this::grantsOf)) {
                if (from == 0) {
                    common.addAll(grants);
                }
                common.retainAll(grants);
            }
            if (common.isEmpty()) {
                break;
            }
        }
        return common;
    }

    /** None if only the owner has any, or if we cannot know: a private successor is never too open. */
    private Set<String> grantsOf(String location) {
        ObjectName name = ObjectName.of(location);
        GetObjectAclResponse list = requests.attempt(
                Action.READ,
                name,
                answer -> answer.statusCode() / 100 == 4 || answer.statusCode() == 501,
                s3 -> s3.getObjectAcl(request -> request.bucket(name.bucket()).key(name.key())));
        if (list == null) {
            return Set.of();
        }
        String owner = list.owner() == null ? null : list.owner().id();
        Set<String> grants = new HashSet<>();
        boolean shared = false;
        for (Grant grant : list.grants()) {
            Grantee grantee = grant.grantee();
            if (grantee != null && grantee.uri() != null) {
                grants.add(grant.permissionAsString() + " uri=\"" + grantee.uri() + '"');
                shared = true;
            } else if (grantee != null && grantee.id() != null && !grantee.id().isEmpty()) {
                grants.add(grant.permissionAsString() + " id=\"" + grantee.id() + '"');
                shared |= !grantee.id().equals(owner);
            }
        }
        return shared ? grants : Set.of();
    }
}
