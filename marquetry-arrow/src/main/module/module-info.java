/** Arrow batches in and out. */
module dev.marquetry.arrow {
    requires transitive dev.marquetry;
    requires org.apache.arrow.format;
    requires transitive org.apache.arrow.memory.core;
    requires transitive org.apache.arrow.vector;
    requires org.lz4.java;

    exports dev.marquetry.arrow;

    provides dev.marquetry.internal.job.ArrowProvider with
            dev.marquetry.arrow.internal.Provider;
}
