/**
 * Marquetry's core. Only {@code dev.marquetry} is API; the other exports are for the project's own modules.
 *
 * <p>This file is added to the jar when it is packaged, so that compiling and testing stay on the class path.
 */
module dev.marquetry {
    requires com.dynatrace.hash4j;
    requires com.fasterxml.jackson.core;
    requires com.github.luben.zstd_jni;
    // The jars of Brotli and FlatBuffers declare no name, so theirs come from their files.
    requires dec;
    requires flatbuffers.java;
    requires jdk.management;
    requires org.apache.arrow.format;
    requires org.apache.commons.codec;
    requires static transitive org.jspecify;
    requires org.lz4.java;
    requires org.xerial.snappy;

    exports dev.marquetry;

    exports dev.marquetry.internal.failure to dev.marquetry.hadoop, dev.marquetry.s3;
    exports dev.marquetry.internal.storage to dev.marquetry.hadoop, dev.marquetry.s3;

    uses dev.marquetry.internal.job.ArrowProvider;
    uses dev.marquetry.internal.storage.StorageProvider;
}
