/** How datasets lie in folders, for readers and writers alike: Hive names, and the marks of table formats. */
@NullMarked
package dev.marquetry.internal.layout;

import org.jspecify.annotations.NullMarked;
