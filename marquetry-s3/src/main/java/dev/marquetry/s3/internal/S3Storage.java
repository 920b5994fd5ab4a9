package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storage.Succession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** One job's view of S3. It changes nothing in a bucket unless every lock that it has taken is still its own. */
final class S3Storage implements Storage {
    /** Named as a staging folder is, so that a policy which allows those allows this. It is never written. */
    private static final String PROBE = ".marquetry-probe.staging/probe";

    private final S3Client client;
    private final boolean ownsClient;
    private final Duration leaseTerm;
    private final Requests requests;
    private final Listings listings;
    private final Handles handles;
    private final Access access;
    private final Sender sender = new Sender();
    private final Upload.Context context;
    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
    private final Set<String> writable = ConcurrentHashMap.newKeySet();

    S3Storage(S3Client client, boolean ownsClient, Duration leaseTerm) {
        this.client = client;
        this.ownsClient = ownsClient;
        this.leaseTerm = leaseTerm;
        requests = new Requests(client);
        listings = new Listings(requests);
        handles = new Handles(requests, Handles.MOST_REMEMBERED);
        access = new Access(requests);
        context = new Upload.Context(requests, handles, access, sender, this::fence);
    }

    private void fence() {
        leases.forEach(Lease::check);
    }

    @Override
    public int concurrency(String location) {
        return Requests.WIDTH;
    }

    @Override
    public boolean hasFolders(String location) {
        return false;
    }

    @Override
    public String resolve(String location) {
        return ObjectName.of(location).location();
    }

    @Override
    public @Nullable FileEntry stat(String location) {
        FileEntry staged = handles.known(location);
        if (staged != null) {
            return staged;
        }
        ObjectName name = ObjectName.of(location);
        if (name.key().isEmpty() || location.endsWith("/")) {
            return listings.find(location, name);
        }
        if (Listings.isSign(location) && listings.isSurelyAbsent(name)) {
            return null;
        }
        Requests.Head head = requests.look(name);
        HeadObjectResponse object = head.object();
        if (object == null) {
            FileEntry unreadable = head.denied() ? listings.findObject(location, name) : null;
            return unreadable != null ? unreadable : listings.find(location, name);
        }
        if (Handles.isHandle(object)) {
            return handles.describe(name, object);
        }
        // Servers that keep objects as files answer for a folder too, with no ETag.
        return object.eTag() == null || (object.contentLength() == 0 && listings.isFolder(name))
                ? Listings.folder(location)
                : Listings.file(location, object);
    }

    @Override
    public List<FileEntry> list(String folder, String prefix) {
        return listings.list(folder, prefix);
    }

    @Override
    public InputFile open(FileEntry entry) {
        if (entry.folder()) {
            throw Action.READ.failure(ObjectName.of(entry.location()), "it is a folder. Give a file", null);
        }
        if (!entry.version().startsWith(Handles.PENDING)) {
            return new ObjectReader(requests, entry);
        }
        LocalCopy copy = sender.copies().get(entry.version());
        if (copy == null) {
            throw Failure.unsupported("S3 cannot read " + entry.location() + " before it is committed, and it was not"
                    + " written by this process. Write to a new output and verify that afterwards");
        }
        return copy;
    }

    @Override
    public void stageWith(String output, @Nullable Path folder, boolean readBack) {
        sender.configure(folder, readBack);
    }

    @Override
    public int heapPerNewFile(String output) {
        return sender.keepsCopies() ? LocalCopy.HEAP_BYTES : 0;
    }

    @Override
    public NewFile create(String staged, String destination) {
        return create(staged, destination, List.of());
    }

    @Override
    public NewFile create(String staged, String destination, List<String> predecessors) {
        return staged.equals(destination)
                ? new PlainObject(context, ObjectName.of(staged))
                : new Upload(context, ObjectName.of(staged), ObjectName.of(destination), predecessors);
    }

    @Override
    public void inheritAccess(List<Succession> successions) {
        access.check(successions, staged -> handles.find(ObjectName.of(staged)));
    }

    @Override
    public void publish(String staged, String destination) {
        fence();
        handles.publish(ObjectName.of(staged), ObjectName.of(destination), false);
    }

    @Override
    public void rename(String source, String destination) {
        fence();
        handles.publish(ObjectName.of(source), ObjectName.of(destination), true);
    }

    @Override
    public boolean canMove(String fromFolder, String toFolder) {
        return isWritable(fromFolder) && isWritable(toFolder);
    }

    private boolean isWritable(String folder) {
        if (!writable.contains(folder) && requests.mayDelete(ObjectName.of(Locations.child(folder, PROBE)))) {
            writable.add(folder);
        }
        return writable.contains(folder);
    }

    @Override
    public boolean delete(String location) {
        ObjectName name = ObjectName.of(location);
        if (name.key().isEmpty()) {
            return false;
        }
        Requests.Head head = requests.look(name);
        HeadObjectResponse object = head.object();
        List<ObjectName> going = new ArrayList<>();
        if (object == null || object.contentLength() == 0) {
            List<ObjectName> markers = listings.markersOfEmpty(name);
            if (markers == null) {
                return false;
            }
            going.addAll(markers);
        }
        if (object != null || (head.denied() && listings.findObject(location, name) != null)) {
            going.add(name);
        }
        fence();
        if (object != null && Handles.isHandle(object)) {
            handles.abort(name);
        }
        requests.deleteAll(going);
        return !going.isEmpty();
    }

    @Override
    public void deleteAll(List<String> files) {
        fence();
        requests.deleteAll(files.stream().map(ObjectName::of).toList());
    }

    @Override
    public void deleteTree(FileEntry entry) {
        if (!entry.folder()) {
            delete(entry.location());
            return;
        }
        sender.drain();
        List<ObjectName> objects = listings.below(ObjectName.of(entry.location()));
        Requests.OVERLAP.forEach(objects, name -> {
            fence();
            handles.abort(name);
        });
        fence();
        requests.deleteAll(objects);
    }

    @Override
    public @Nullable Lock tryLock(String location) {
        return Lease.tryTake(requests, ObjectName.of(location), leaseTerm, leases);
    }

    @Override
    public boolean awaitHolder(String lock) {
        return Lease.awaitHolder(requests, ObjectName.of(lock));
    }

    @Override
    public boolean createFolder(String location) {
        return true;
    }

    @Override
    public void createPrivateFolder(String location) {}

    @Override
    public boolean isForeign(String location) {
        return false;
    }

    /** What S3 has acknowledged is durable. */
    @Override
    public void sync(String location) {}

    @Override
    public Path scratchFolder(String stagingFolder) {
        return Sender.systemFolder();
    }

    @Override
    public void close() {
        sender.close();
        leases.forEach(Lease::abandon);
        if (ownsClient) {
            client.close();
        }
    }
}
