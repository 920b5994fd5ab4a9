/**
 * The {@code marquetry} command. It turns arguments into calls of {@code dev.marquetry}, where every default and check
 * lives, and results into text. A new command is a {@link dev.marquetry.cli.Command} and a line in {@link
 * dev.marquetry.cli.Commands}.
 *
 * <ul>
 *   <li>A run goes from {@code Main} through {@code Invocation} to a class named {@code *Command}; those that write
 *       data share {@code Rewrite}.
 *   <li>Options are declared on a {@code Syntax}, in the groups named {@code *Options}.
 *   <li>Reports are named for their subject and form, such as {@code ResultText}, {@code InspectionJson} and {@code
 *       InspectionPage}. {@code Advisor} finds the advice in them, and {@code Console} prints.
 *   <li>{@code Manual} and {@code NativeCodecs} are programs of their own, for the build and the launcher.
 * </ul>
 */
@NullMarked
package dev.marquetry.cli;

import org.jspecify.annotations.NullMarked;
