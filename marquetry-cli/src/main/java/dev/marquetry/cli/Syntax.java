package dev.marquetry.cli;

import dev.marquetry.UsageException;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The arguments and the help of one command. It builds picocli's model by hand, because reading annotations takes longer
 * than a small job. Help lists options in the order they are declared.
 */
final class Syntax {
    private final CommandSpec spec = CommandSpec.create();
    private final Option help;
    private final Option verbose;

    Syntax(String name, String summary) {
        spec.name(name).interpolateVariables(false);
        // An argument that starts with @ is a list of inputs, not of arguments.
        spec.parser().expandAtFiles(false);
        spec.usageMessage().description(summary).sortOptions(false).width(100).longOptionsMaxWidth(26);
        help = add(OptionSpec.builder("-h", "--help").usageHelp(true).order(Integer.MAX_VALUE), "Show this help.");
        verbose = add(
                OptionSpec.builder("-v", "--verbose").order(Integer.MAX_VALUE - 1),
                "Show the chosen limits and the time of each phase, or the stack trace of a failure.");
    }

    /** Gives what follows the command's name in the first line of its help, and whole command lines to show last. */
    void usage(String synopsis, String... examples) {
        spec.usageMessage().customSynopsis(spec.name() + " " + synopsis + " [OPTIONS]");
        spec.usageMessage().footerHeading("%nExamples:%n").footer("  " + String.join("%n  ", examples));
    }

    /** The next operand. */
    Option operand(String label, String description) {
        return operand(
                label, description, String.valueOf(spec.positionalParameters().size()), "1", String.class);
    }

    /** All the operands, of which there must be one or more. */
    Option operands(String label, String description) {
        return operand(label, description, "*", "1..*", String[].class);
    }

    Option flag(String description, String... names) {
        return add(next(names), description);
    }

    Option option(String label, String description, String... names) {
        return add(next(names).type(String.class).paramLabel(label), description);
    }

    /** An option for which the shells offer these values. */
    Option choice(String label, List<String> values, String description, String... names) {
        return add(next(names).type(String.class).paramLabel(label).completionCandidates(values), description);
    }

    Option required(String label, String description, String... names) {
        return add(next(names).type(String.class).paramLabel(label).required(true), description);
    }

    void parse(String[] arguments) {
        try {
            new CommandLine(spec).parseArgs(arguments);
        } catch (ParameterException e) {
            throw new UsageException(explain(e));
        }
    }

    boolean wantsHelp() {
        return help.isSet();
    }

    boolean isVerbose() {
        return verbose.isSet();
    }

    String help() {
        spec.usageMessage().parameterListHeading("%n").optionListHeading("%nOptions:%n");
        return spec.commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    /** Adds a line to the list of commands in the help. */
    void listCommand(String name, String summary) {
        CommandSpec command = CommandSpec.create();
        command.usageMessage().description(summary);
        spec.addSubcommand(name, command);
        spec.usageMessage().commandListHeading("%nCommands:%n");
    }

    /** What has been declared, for the man page and the completions. */
    CommandSpec spec() {
        return spec;
    }

    /** A command's options in the order of its help. */
    static List<OptionSpec> optionsOf(CommandSpec command) {
        return command.options().stream()
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .toList();
    }

    private OptionSpec.Builder next(String... names) {
        return OptionSpec.builder(names).order(spec.options().size());
    }

    private Option add(OptionSpec.Builder builder, String description) {
        OptionSpec option = builder.description(description).build();
        spec.addOption(option);
        return new Option(option.longestName(), option);
    }

    private Option operand(String label, String description, String index, String arity, Class<?> type) {
        PositionalParamSpec operand = PositionalParamSpec.builder()
                .paramLabel(label)
                .description(description)
                .index(index)
                .arity(arity)
                .required(true)
                .type(type)
                .build();
        spec.addPositional(operand);
        return new Option(label, operand);
    }

    private String explain(ParameterException fault) {
        String message = String.valueOf(fault.getMessage());
        String problem = Character.toLowerCase(message.charAt(0)) + message.substring(1);
        List<String> near =
                fault instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return problem
                + (near.isEmpty()
                        ? "; see '" + spec.name() + " --help'"
                        : "; did you mean " + String.join(" or ", near) + "?");
    }
}
