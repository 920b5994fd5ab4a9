package dev.marquetry.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.xerial.snappy.OSInfo;

/** Copies this platform's codec libraries out of their jars for the launcher's cache; a Java runtime has no jar tool. */
public final class NativeCodecs {
    private NativeCodecs() {}

    /** Takes the folder to fill. */
    public static void main(String[] arguments) throws IOException {
        Path target = Files.createDirectories(Path.of(arguments[0]));
        String system = OSInfo.getOSName().toLowerCase(Locale.ROOT);
        String platform = (system.equals("mac") ? "darwin" : system) + "/" + System.getProperty("os.arch");
        copy(platform, "zstd-jni-" + ZstdVersion.VERSION, target);
        copy("net/jpountz/util/" + platform, "lz4-java", target);
        copy("org/xerial/snappy/native/" + OSInfo.getNativeLibFolderPathForCurrentOS(), "snappyjava", target);
    }

    private static void copy(String folder, String library, Path target) throws IOException {
        String name = System.mapLibraryName(library);
        try (InputStream bytes = ClassLoader.getSystemResourceAsStream(folder + "/" + name)) {
            if (bytes != null) {
                Files.copy(bytes, target.resolve(name));
            }
        }
    }
}
