package dev.marquetry;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.marquetry";
    private static final String API = "api";

    /** A package may use its own layer and those after it. Those not named belong with the engine. */
    private static final List<Set<String>> LAYERS = List.of(
            Set.of(API),
            Set.of("job"),
            Set.of("engine"),
            Set.of("parquet", "format"),
            Set.of("column", "schema", "storage", "order", "tape"),
            Set.of("memory"),
            Set.of("failure"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void packagesDependOnlyDownwards() {
        List<Dependency> upwards = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> layerOf(use.getTargetClass()) < layerOf(use.getOriginClass()))
                .toList();
        assertThat(upwards).isEmpty();
    }

    @Test
    void theLibraryNeverPrintsOrExits() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(CLASSES);
        noClasses()
                .should()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .check(CLASSES);
    }

    @Test
    void theLibraryNeedsNoUnsafeHadoopOrParquetJava() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "sun..", "jdk.internal..", "jdk.incubator..", "org.apache.hadoop..", "org.apache.parquet..")
                .check(CLASSES);
    }

    private static int layerOf(JavaClass type) {
        String name =
                type.getPackageName().equals(ROOT) ? API : type.getPackageName().split("\\.", -1)[3];
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> LAYERS.get(layer).contains(name))
                .findFirst()
                .orElse(LAYERS.indexOf(Set.of("engine")));
    }
}
