package dev.marquetry.cli;

import dev.marquetry.Marquetry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The man page, in roff. An option that several commands share is described once. */
final class ManPage {
    private ManPage() {}

    static String of(Map<String, CommandSpec> commands) {
        Map<String, List<String>> usersOfEntry = new LinkedHashMap<>();
        commands.forEach((word, command) -> {
            for (OptionSpec option : Syntax.optionsOf(command)) {
                usersOfEntry
                        .computeIfAbsent(entry(option), entry -> new ArrayList<>())
                        .add(word);
            }
        });

        StringBuilder synopses = new StringBuilder();
        StringBuilder sections = new StringBuilder();
        commands.forEach((word, command) -> {
            String synopsis = command.usageMessage().customSynopsis()[0];
            synopses.append("\\fB" + command.name() + "\\fR")
                    .append(text(synopsis.substring(command.name().length())));
            sections.append(".SS " + word + "\n")
                    .append(text(command.usageMessage().description()));
            for (PositionalParamSpec operand : command.positionalParameters()) {
                sections.append(".TP\n.I " + operand.paramLabel() + "\n").append(text(operand.description()));
            }
            usersOfEntry.forEach((entry, users) -> sections.append(users.equals(List.of(word)) ? entry : ""));
            sections.append(".PP\n.EX\n")
                    .append(text(command.usageMessage().footer()))
                    .append(".EE\n");
        });

        Map<List<String>, String> shared = new LinkedHashMap<>();
        usersOfEntry.forEach((entry, users) -> {
            if (users.size() > 1) {
                shared.merge(users, entry, String::concat);
            }
        });
        StringBuilder groups = new StringBuilder();
        shared.forEach((users, entries) -> groups.append(".SS " + String.join(", ", users) + "\n" + entries));
        return """
                .TH MARQUETRY 1 "" "Marquetry %s" "User Commands"
                .nh
                .ad l
                .SH NAME
                marquetry \\- sort, partition, compact and inspect Parquet data
                .SH SYNOPSIS
                .nf
                %s\\fBmarquetry\\fR \\-\\-version
                .fi
                .SH COMMANDS
                %s.SH SHARED OPTIONS
                %s.SH ENVIRONMENT
                .TP
                .B JAVA_HOME
                The Java to use, 25 or later, instead of the one on PATH.
                .TP
                .B MARQUETRY_JAVA_OPTS
                More options for the JVM, split at spaces. They can break the memory limit.
                .TP
                .B XDG_CACHE_HOME
                What makes the start quick is kept in marquetry/launcher under it. Default: \\(ti/.cache.
                .TP
                .BR HADOOP_HOME ", " HADOOP_CONF_DIR ", " HADOOP_CLASSPATH
                The Hadoop to use for hdfs:// and its other schemes.
                .SH EXIT STATUS
                0 if the job is done, 1 if it failed or verify found a difference, and 2 for wrong usage.
                .SH SEE ALSO
                The docs folder of the installation.
                """.formatted(Marquetry.version(), synopses, sections, groups);
    }

    private static String entry(OptionSpec option) {
        StringJoiner names = new StringJoiner(", ");
        for (String name : option.names()) {
            names.add("\\fB" + escape(name) + "\\fR");
        }
        String label = option.arity().max() == 0 ? "" : " \\fI" + escape(option.paramLabel()) + "\\fR";
        return ".TP\n" + names + label + "\n" + text(option.description());
    }

    /** Lines of the help as lines of roff, none of which can be taken for a request. */
    private static String text(String... lines) {
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            text.append("\\&" + escape(line).replace("%n", "\n\\&") + "\n");
        }
        return text.toString();
    }

    /** Keeps hyphens and quotes as they are typed, so that an example can be pasted. */
    private static String escape(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
    }
}
