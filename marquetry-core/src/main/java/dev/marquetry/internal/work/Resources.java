package dev.marquetry.internal.work;

import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.storage.Storage;

/** What every part of one running job shares. */
public record Resources(Storage storage, Budget budget, Workers workers, Codecs codecs, Meter meter) {}
