package dev.marquetry.internal.storage;

/** Storage for locations that have a scheme, found by {@link java.util.ServiceLoader} when a job meets the first. */
public interface StorageProvider {
    /** Whether this provider serves a scheme, given in lower case. */
    boolean serves(String scheme);

    /** A storage for one job, which closes it. */
    Storage open();
}
