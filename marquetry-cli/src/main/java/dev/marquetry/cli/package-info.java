/**
 * The {@code marquetry} command. It turns arguments into calls of {@code dev.marquetry}, where every default and check
 * lives, and results into text. A new command is a {@link dev.marquetry.cli.Command} and a line in {@link
 * dev.marquetry.cli.Commands}.
 */
@NullMarked
package dev.marquetry.cli;

import org.jspecify.annotations.NullMarked;
