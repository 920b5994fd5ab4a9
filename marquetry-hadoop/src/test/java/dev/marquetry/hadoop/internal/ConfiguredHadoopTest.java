package dev.marquetry.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfiguredHadoopTest {
    @Test
    void brokenXmlIsBlamedOnTheConfiguration(@TempDir Path folder) throws IOException {
        Configuration configuration = new Configuration(false);
        configuration.addResource(Files.writeString(folder.resolve("core-site.xml"), "<configuration><property>")
                .toUri()
                .toURL());

        assertThatThrownBy(() -> new ConfiguredHadoop(configuration))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("Hadoop's configuration cannot be used");
    }

    @Test
    void aConnectorThatLacksAJarIsNamed() throws IOException {
        UserGroupInformation user = UserGroupInformation.getCurrentUser();

        assertThatThrownBy(() -> Faults.run(user, "list", "s3a://bucket", () -> {
                    throw new NoClassDefFoundError("some/Client");
                }))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("s3a://bucket", "some/Client", "class path");
    }
}
