/**
 * Marquetry's core. Only {@code dev.marquetry} is API; the other exports are for the project's own modules.
 *
 * <p>This file is added to the jar when it is packaged, so that compiling and testing stay on the class path.
 */
module dev.marquetry {
    requires com.dynatrace.hash4j;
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
    requires tools.jackson.core;

    exports dev.marquetry;

    exports dev.marquetry.internal.batch to dev.marquetry.arrow;
    exports dev.marquetry.internal.column to dev.marquetry.arrow;
    exports dev.marquetry.internal.dataset to dev.marquetry.arrow;
    exports dev.marquetry.internal.dataset.union to dev.marquetry.arrow;
    exports dev.marquetry.internal.failure to dev.marquetry.arrow, dev.marquetry.hadoop, dev.marquetry.s3;
    exports dev.marquetry.internal.format to dev.marquetry.arrow;
    exports dev.marquetry.internal.inbox to dev.marquetry.arrow;
    exports dev.marquetry.internal.job to dev.marquetry.arrow;
    exports dev.marquetry.internal.logical to dev.marquetry.arrow;
    exports dev.marquetry.internal.memory to dev.marquetry.arrow;
    exports dev.marquetry.internal.metadata to dev.marquetry.arrow;
    exports dev.marquetry.internal.parquet.codec to dev.marquetry.arrow;
    exports dev.marquetry.internal.parquet.footer to dev.marquetry.arrow;
    exports dev.marquetry.internal.parquet.write to dev.marquetry.arrow;
    exports dev.marquetry.internal.schema to dev.marquetry.arrow;
    exports dev.marquetry.internal.storage to dev.marquetry.arrow, dev.marquetry.hadoop, dev.marquetry.s3;
    exports dev.marquetry.internal.tape to dev.marquetry.arrow;

    uses dev.marquetry.internal.job.ArrowProvider;
    uses dev.marquetry.internal.storage.StorageProvider;
}
