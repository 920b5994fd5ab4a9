/** Unites schemas by name, and says how each file's columns become the united ones. */
@NullMarked
package dev.marquetry.internal.dataset.union;

import org.jspecify.annotations.NullMarked;
