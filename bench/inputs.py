"""Writes the benchmark inputs that come from pyarrow or Polars: python inputs.py NAME PATH."""

import shutil
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 10_000_000
START_OF_2024_MICROS = 1_704_067_200_000_000
YEAR_MICROS = 366 * 86_400_000_000

random = np.random.default_rng(1)


def nulls(share, count=ROWS):
    return random.random(count) < share


def labels(prefix, distinct, count=ROWS, null_share=0.0):
    """Text drawn from `distinct` values, the first of them far more often than the last."""
    codes = (random.random(count) ** 3 * distinct).astype(np.int32)
    values = pa.array([f"{prefix}{code}" for code in range(distinct)])
    return values.take(pa.array(codes, mask=nulls(null_share, count)))


def instants():
    return START_OF_2024_MICROS + random.integers(0, YEAR_MICROS, ROWS)


def lists(max_length, elements):
    """A tenth are null, and the others hold from none to `max_length` of `elements(count)`."""
    missing = nulls(0.1)
    lengths = np.where(missing, 0, random.integers(0, max_length + 1, ROWS))
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, elements(int(offsets[-1])), mask=pa.array(missing))


def events(times):
    return pa.table({
        "time": pa.array(times, pa.timestamp("us", "UTC")),
        "user": random.integers(0, 2_000_000, ROWS),
        "action": labels("action-", 30),
        "page": labels("/catalogue/item/", 200_000),
        "status": random.choice(np.array([200, 200, 200, 304, 404, 500], np.int32), ROWS),
        "seconds": random.exponential(0.2, ROWS),
    })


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


def nested(path):
    def items(count):
        quantities = pa.array(random.integers(1, 10, count, np.int32), mask=nulls(0.05, count))
        return pa.StructArray.from_arrays([random.integers(0, 50_000, count), quantities], ["product", "quantity"])

    address = pa.StructArray.from_arrays(
        [labels("city-", 5_000, null_share=0.05), random.uniform(-90, 90, ROWS).round(4)],
        ["city", "latitude"],
        mask=pa.array(nulls(0.1)))
    table = pa.table({
        "id": np.arange(ROWS),
        "customer": random.integers(0, 1_000_000, ROWS),
        "address": address,
        "tags": lists(4, lambda count: labels("tag-", 1_000, count)),
        "items": lists(5, items),
    })
    pq.write_table(table, path)


def one_row_group(path):
    pq.write_table(events(instants()), path, row_group_size=ROWS)


def uuid(path):
    digits = np.frombuffer(b"0123456789abcdef", np.uint8)[random.integers(0, 16, (ROWS, 36), np.uint8)]
    digits[:, [8, 13, 18, 23]] = ord("-")
    offsets = np.arange(ROWS + 1, dtype=np.int32) * 36
    ids = pa.StringArray.from_buffers(ROWS, pa.py_buffer(offsets), pa.py_buffer(digits.tobytes()))
    pq.write_table(events(instants()).add_column(0, "id", ids), path)


def ordered(path):
    pq.write_table(events(np.sort(instants())), path)


def keys(path):
    """More rows than a 32-bit integer counts, in row groups that do not line up with the keys."""
    runs = [pl.LazyFrame().select(int=pl.repeat(key, 2**20, dtype=pl.Int64)) for key in range(3_072)]
    pl.concat(runs).sink_parquet(path, compression="zstd", row_group_size=104_858)


def wide(path):
    """Only the footers matter, so row groups are tiny and all but the first few files are copies."""
    group_rows = 4
    row_group_counts = [18, 19, 20, 21, 22]
    kinds = [
        lambda rows: random.integers(0, 1_000_000, rows),
        lambda rows: random.random(rows),
        lambda rows: labels("category-", 100, rows),
    ]
    Path(path).mkdir()
    files = [Path(path, f"part-{number:05}.parquet") for number in range(500)]
    for file, groups in zip(files, row_group_counts):
        columns = {f"feature_{number}": kinds[number % len(kinds)](groups * group_rows) for number in range(1_200)}
        pq.write_table(pa.table(columns), file, row_group_size=group_rows)
    for number in range(len(row_group_counts), len(files)):
        shutil.copyfile(files[number % len(row_group_counts)], files[number])


INPUTS = {
    "mixed.parquet": mixed,
    "nested.parquet": nested,
    "one-row-group.parquet": one_row_group,
    "uuid.parquet": uuid,
    "ordered.parquet": ordered,
    "keys.parquet": keys,
    "wide": wide,
}

if __name__ == "__main__":
    INPUTS[sys.argv[1]](sys.argv[2])
