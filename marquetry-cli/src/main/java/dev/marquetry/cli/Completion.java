package dev.marquetry.cli;

import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The scripts that complete commands, options and their values in bash and zsh. Neither starts Java. */
final class Completion {
    private static final Set<String> PATH_LABELS = Set.of("OUTPUT", "FILE", "FOLDER");

    private Completion() {}

    static String bash(Map<String, CommandSpec> commands) {
        StringBuilder cases = new StringBuilder();
        commands.forEach((word, command) -> {
            StringJoiner names = new StringJoiner(" ");
            cases.append("      " + word + ")\n        case $option in\n");
            for (OptionSpec option : Syntax.optionsOf(command)) {
                names.add(option.longestName());
                if (option.completionCandidates() != null) {
                    cases.append("          " + String.join(" | ", option.names()) + ") words="
                            + quote(String.join(" ", option.completionCandidates())) + " ;;\n");
                }
            }
            cases.append("          *) [[ $word != -* ]] || words=" + quote(names.toString()) + " ;;\n");
            cases.append("        esac\n        ;;\n");
        });
        return """
                # Completes marquetry's arguments in bash. With no reply, bash completes file names.
                _marquetry() {
                  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=
                  # Bash splits --option=value into three words.
                  if [[ $word == = ]]; then
                    word=
                  elif [[ $option == = ]]; then
                    option=${COMP_WORDS[COMP_CWORD-2]}
                  fi
                  if ((COMP_CWORD == 1)); then
                    words='%s --help --version'
                  else
                    case ${COMP_WORDS[1]} in
                %s    esac
                  fi
                  # shellcheck disable=SC2207
                  COMPREPLY=($(compgen -W "$words" -- "$word"))
                }
                complete -o default -F _marquetry marquetry
                """.formatted(String.join(" ", commands.keySet()), cases);
    }

    static String zsh(Map<String, CommandSpec> commands) {
        StringBuilder names = new StringBuilder();
        StringBuilder cases = new StringBuilder();
        commands.forEach((word, command) -> {
            names.append("    " + quote(word + ":" + command.usageMessage().description()[0]) + "\n");
            cases.append("  " + word + ")\n    _arguments -S \\\n");
            for (OptionSpec option : Syntax.optionsOf(command)) {
                for (String name : option.names()) {
                    cases.append("      " + quote(zshOption(name, option)) + " \\\n");
                }
            }
            cases.append("      '*:input:_files'\n    ;;\n");
        });
        return """
                #compdef marquetry

                if ((CURRENT == 2)); then
                  local -a names=(
                %s  )
                  _describe command names || compadd -- --help --version
                  return
                fi
                shift words
                ((CURRENT--))
                case $words[1] in
                %sesac
                """.formatted(names, cases);
    }

    private static String zshOption(String name, OptionSpec option) {
        String spellings = "(" + String.join(" ", option.names()) + ")" + name;
        String description = "[" + option.description()[0].replaceAll("[\\[\\]\\\\]", "\\\\$0") + "]";
        if (option.arity().max() == 0) {
            return spellings + description;
        }
        String values = PATH_LABELS.contains(option.paramLabel()) ? "_files" : " ";
        if (option.completionCandidates() != null) {
            values = "(" + String.join(" ", option.completionCandidates()) + ")";
        }
        return spellings + (name.startsWith("--") ? "=" : "+") + description + ":" + option.paramLabel() + ":" + values;
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
