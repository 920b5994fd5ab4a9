/** A rewrite on a cluster: sampling, the map side, the shuffled slices and the reduce side. See {@code ClusterRewrite}. */
@NullMarked
package dev.marquetry.internal.distributed;

import org.jspecify.annotations.NullMarked;
