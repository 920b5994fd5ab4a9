/** Reading from storage where each request costs a round trip: few requests, large ones, and ahead of their need. */
@NullMarked
package dev.marquetry.internal.fetch;

import org.jspecify.annotations.NullMarked;
