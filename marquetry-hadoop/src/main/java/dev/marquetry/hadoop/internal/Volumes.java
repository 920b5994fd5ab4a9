package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Locations;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The file systems that one job has opened. They are its own, never those in Hadoop's cache: a cached one ignores the
 * configuration that it is asked for with, shares its leases with other jobs, and may be closed by anyone.
 */
final class Volumes {
    private static final Pattern PASSWORD = Pattern.compile("[^/]*//[^/:\\[]*:(?!\\d*(/|$))");

    private final Configuration configuration;
    private final UserGroupInformation user;
    private final Map<String, Volume> bySpelling = new HashMap<>();
    private final Map<String, Volume> byIdentity = new HashMap<>();

    Volumes(Configuration configuration, UserGroupInformation user) {
        this.configuration = configuration;
        this.user = user;
    }

    /** The location of a qualified path. */
    static String spell(Path path) {
        URI uri = path.toUri();
        return uri.getScheme().toLowerCase(Locale.ROOT) + "://" + Objects.requireNonNullElse(uri.getAuthority(), "")
                + uri.getPath();
    }

    /** Locations are quoted in messages and reports, so none may hold a password. One with a slash looks like a port. */
    static void refusePassword(String location) {
        if (Locations.scheme(location) != null && PASSWORD.matcher(location).lookingAt()) {
            throw Failure.usage("a " + Locations.scheme(location) + ":// location holds a password, or a port that is"
                    + " not a number. Put credentials in Hadoop's configuration");
        }
    }

    /** The one volume of a location's file system, however its host and port are spelled. */
    synchronized Volume of(String location) throws IOException {
        String spelling = location.substring(0, Locations.pathStart(location));
        Volume volume = bySpelling.get(spelling);
        if (volume == null) {
            refusePassword(location);
            Volume opened = open(spelling, location);
            volume = byIdentity.computeIfAbsent(opened.identity(), identity -> opened);
            if (!volume.equals(opened)) {
                opened.close();
            }
            bySpelling.put(spelling, volume);
        }
        return volume;
    }

    private Volume open(String spelling, String location) throws IOException {
        String scheme = Objects.requireNonNull(Locations.scheme(location));
        String authority = spelling.substring(scheme.length() + 3);
        URI uri = new Path(scheme, authority.isEmpty() ? null : authority, "/").toUri();
        URI standard = FileSystem.getDefaultUri(configuration);
        if (authority.isEmpty() && scheme.equals("hdfs") && !scheme.equals(standard.getScheme())) {
            throw Failure.usage(location + " names no cluster, and Hadoop's default file system is " + standard
                    + ". Write hdfs://HOST:PORT/..., or point HADOOP_CONF_DIR at the cluster's configuration");
        }
        FileSystem opened = FileSystem.newInstance(uri, configuration);
        if (scheme.equals("hdfs") && HdfsVolume.fits(opened)) {
            return HdfsVolume.of(opened, user);
        }
        // Pages carry checksums of their own, and a .crc file beside each file would only be litter.
        return new Volume(
                opened instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : opened, opened, user);
    }

    synchronized void close() {
        for (Volume volume : byIdentity.values()) {
            Faults.discard(user, volume::close);
        }
        byIdentity.clear();
        bySpelling.clear();
    }
}
