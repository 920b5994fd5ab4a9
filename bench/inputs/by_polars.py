"""The inputs that Polars writes, with its default of ZSTD."""

import numpy as np
import polars as pl
import pyarrow as pa

from values import (
    ROWS, START_OF_2024_MICROS, WORDS, instants, joined, labels, nulls, random, scaled, timestamps, vocabulary,
    zipf)


def _write(path, columns):
    pl.from_arrow(pa.table(columns)).write_parquet(path)


def mixed(path):
    table = pa.table({
        "id": np.arange(ROWS),
        "region": labels("region-", 200, null_share=0.05),
        "score": pa.array(random.normal(50, 15, ROWS).round(1), mask=nulls(0.1)),
        "time": pa.array(instants(), pa.timestamp("us", "UTC"), mask=nulls(0.01)),
        "day": pa.array(random.integers(18_000, 20_000, ROWS, np.int32), pa.date32(), mask=nulls(0.2)),
        "active": pa.array(random.random(ROWS) < 0.7, mask=nulls(0.3)),
        "level": pa.array(random.integers(0, 100, ROWS, np.int16), mask=nulls(0.5)),
        "weight": pa.array(random.random(ROWS, np.float32), mask=nulls(0.1)),
        "price": pa.array(random.lognormal(3, 1, ROWS).round(2), mask=nulls(0.1)),
        "note": labels("note on case ", 500_000, null_share=0.8),
    })
    frame = pl.from_arrow(table).with_columns(pl.col("price").cast(pl.Decimal(12, 2)))
    frame.write_parquet(path, compression="zstd")


def keys(path):
    """More rows than a 32-bit integer counts, in row groups that do not line up with the keys."""
    runs = [pl.LazyFrame().select(int=pl.repeat(key, 2**20, dtype=pl.Int64)) for key in range(3_072)]
    pl.concat(runs).sink_parquet(path, compression="zstd", row_group_size=104_858)


def ticks(path):
    """Trades, the newest first. Many share a millisecond."""
    rows = scaled(20_000_000)
    _write(path, {
        "time": timestamps(START_OF_2024_MICROS - np.cumsum(random.integers(0, 3, rows)) * 1_000),
        "trade": np.arange(rows, 0, -1),
        "symbol": labels("SYM", 3_000, rows),
        "price": random.lognormal(4, 0.7, rows).round(2),
        "size": random.geometric(0.2, rows).astype(np.int32) * 100,
        "buy": random.random(rows) < 0.5,
    })


def orders(path):
    rows = scaled(10_000_000)
    _write(path, {
        "order": np.arange(rows) // 3,
        "store": random.integers(0, 400, rows, np.int32),
        "day": pa.array(random.integers(19_000, 20_000, rows, np.int32), pa.date32()),
        "product": labels("SKU-", 80_000, rows),
        "quantity": random.geometric(0.5, rows).astype(np.int16),
        "total": random.lognormal(3, 1, rows).round(2),
        "channel": labels("channel-", 5, rows),
    })


def edges(path):
    """A narrow table. Multiplying by an odd number spreads the ids over all 64 bits and keeps them unique."""
    rows = scaled(20_000_000)
    _write(path, {
        "id": (random.permutation(rows).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)).view(np.int64),
        "node": random.integers(0, 5_000_000, rows, np.int32),
        "weight": random.random(rows, np.float32),
    })


def searches(path):
    rows = scaled(12_000_000)
    phrases = joined(" ", *(vocabulary().take(random.integers(0, WORDS, 1_000_000)) for _ in range(3)))
    _write(path, {
        "query": phrases.take(zipf(len(phrases), rows)),
        "user": random.integers(0, 3_000_000, rows),
        "time": timestamps(np.sort(instants(rows))),
        "clicked": pa.array(random.geometric(0.4, rows).astype(np.int8), mask=nulls(0.4, rows)),
    })


def embeddings(path):
    rows = scaled(300_000)
    _write(path, {
        "id": np.arange(rows),
        "cluster": random.integers(0, 1_000, rows, np.int32),
        "vector": pa.FixedSizeListArray.from_arrays(random.standard_normal(rows * 384, np.float32), 384),
    })
