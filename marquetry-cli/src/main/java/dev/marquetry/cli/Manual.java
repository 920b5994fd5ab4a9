package dev.marquetry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the release archive's man page and shell completions, from the declarations that also parse the arguments. */
public final class Manual {
    private Manual() {}

    /** Takes the {@code share} folder to fill. */
    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        Map<String, CommandSpec> commands = commands();
        write(share.resolve("man/man1"), "marquetry.1", ManPage.of(commands));
        write(share.resolve("bash-completion/completions"), "marquetry", Completion.bash(commands));
        write(share.resolve("zsh/site-functions"), "_marquetry", Completion.zsh(commands));
    }

    /** Each command by its word, in the order of the help. */
    static Map<String, CommandSpec> commands() {
        Map<String, CommandSpec> commands = new LinkedHashMap<>();
        for (Commands command : Commands.values()) {
            Syntax syntax = new Syntax("marquetry " + command.word(), command.summary());
            command.declare(syntax);
            commands.put(command.word(), syntax.spec());
        }
        return commands;
    }

    private static void write(Path folder, String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(name), text);
    }
}
