package dev.marquetry.internal.output;

import dev.marquetry.internal.engine.Engine;

/**
 * What it took to write an output's files.
 *
 * @param forcedCloses how many times an unfinished file gave up its descriptor
 */
public record Written(Engine.Outcome engine, long spilledBytes, long filesOpened, long forcedCloses) {}
