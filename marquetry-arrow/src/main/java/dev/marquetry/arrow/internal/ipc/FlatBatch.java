package dev.marquetry.arrow.internal.ipc;

import java.util.List;

/**
 * A record batch as IPC lays it out: the nodes and buffers of all its arrays, parents before children. Nothing in it
 * has been checked against a schema.
 *
 * @param dataBuffers for each array of views, how many buffers follow its views
 */
public record FlatBatch(long rows, List<Node> nodes, List<Region> buffers, List<Long> dataBuffers) {}
