package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Keeps the examples in README.md and docs/*.md true.
 *
 * <p>In an {@code sh} block, each command that starts with {@code ./marquetry} must succeed. A page's commands run in
 * order, in a fresh folder that holds a copy of {@code samples}. One that starts with a bare {@code marquetry} is only
 * shown. A {@code java} block that mentions {@code Marquetry.} must compile as the body of a method.
 */
@DisabledOnOs(OS.WINDOWS)
class DocumentationTest {
    /** A Markdown link within the project: its file, and its heading if it has one. */
    private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

    @TempDir
    Path folder;

    static List<Path> pagesWithCommands() throws IOException {
        return pages().stream().filter(page -> !commands(page).isEmpty()).toList();
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void commandsSucceed(Path page) throws Exception {
        Path samples = Files.createDirectory(folder.resolve("samples"));
        try (Stream<Path> files = Files.list(Run.SAMPLE.getParent())) {
            for (Path file : files.toList()) {
                Files.copy(file, samples.resolve(file.getFileName()));
            }
        }
        String java = Run.process().command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Path launcher = Files.writeString(folder.resolve("marquetry"), "#!/bin/sh\nexec " + java + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();

        for (String command : commands(page)) {
            Run run = Run.finish(new ProcessBuilder("sh", "-c", command)
                    .directory(folder.toFile())
                    .start());
            assertThat(run.status()).as("%s%n%s", command, run.err()).isZero();
        }
    }

    @Test
    void javaCompiles() throws IOException {
        List<String> examples = pages().stream()
                .flatMap(page -> blocks(page, "java"))
                .filter(block -> block.contains("Marquetry."))
                .filter(block -> !block.contains("import org.apache."))
                .toList();
        Path source = Files.writeString(
                folder.resolve("Examples.java"),
                "import dev.marquetry.*; import java.nio.file.*; import java.util.*;\n"
                        + "class Examples { void run() throws Exception {{\n"
                        + String.join("}{\n", examples).replaceAll("(?m)^import .*", "")
                        + "}}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());

        assertThat(examples).isNotEmpty();
        assertThat(status).as("%s", errors).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void everyOptionIsInTheManual(Commands command) throws IOException {
        String manual = pages().stream().map(DocumentationTest::text).collect(Collectors.joining());
        Stream<String> options = Pattern.compile("--[a-z-]+")
                .matcher(Run.of(command.word(), "--help").out())
                .results()
                .map(option -> option.group());

        assertThat(options.filter(option -> !manual.contains(option))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) {
        for (MatchResult link : LINK.matcher(text(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as("headings of %s", target).contains(link.group(2));
            }
        }
    }

    private static Stream<String> anchors(Path page) {
        return text(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'));
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Run.CHECKOUT);
                Stream<Path> docs = Files.list(Run.CHECKOUT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> commands(Path page) {
        return blocks(page, "sh")
                .flatMap(block -> block.replace("\\\n", "").lines())
                .filter(line -> line.startsWith("./marquetry "))
                .toList();
    }

    private static Stream<String> blocks(Path page, String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(text(page))
                .results()
                .map(block -> block.group(1));
    }

    private static String text(Path page) {
        try {
            return Files.readString(page);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
