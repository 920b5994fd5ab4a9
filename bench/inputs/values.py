"""Seeded columns that the inputs are made of."""

import os

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

START_OF_2024_MICROS = 1_704_067_200_000_000
DAY_MICROS = 86_400_000_000
YEAR_MICROS = 366 * DAY_MICROS
WORDS = 50_000

random = np.random.default_rng(1)


def scaled(rows):
    return int(rows * float(os.environ.get("MARQUETRY_BENCH_SCALE", 1)))


ROWS = scaled(10_000_000)


def nulls(share, count=ROWS):
    return random.random(count) < share


def labels(prefix, distinct, count=ROWS, null_share=0.0):
    """Text drawn from `distinct` values, the first of them far more often than the last."""
    codes = (random.random(count) ** 3 * distinct).astype(np.int32)
    values = pa.array([f"{prefix}{code}" for code in range(distinct)])
    return values.take(pa.array(codes, mask=nulls(null_share, count)))


def instants(count=ROWS):
    return START_OF_2024_MICROS + random.integers(0, YEAR_MICROS, count)


def timestamps(micros):
    return pa.array(micros, pa.timestamp("us", "UTC"))


def zipf(distinct, count):
    """Codes whose frequency falls as one over their rank."""
    return (float(distinct + 1) ** random.random(count)).astype(np.int32) - 1


def vocabulary():
    """Made-up words of 2 to 10 letters."""
    offsets = offsets_of(random.integers(2, 11, WORDS))
    letters = np.frombuffer(b"etaoinshrdlcumwfgypbvkjxqz", np.uint8)[zipf(26, offsets[-1])]
    return pa.StringArray.from_buffers(WORDS, pa.py_buffer(offsets), pa.py_buffer(letters))


def joined(separator, *parts):
    return pc.binary_join_element_wise(*parts, separator)


def offsets_of(lengths):
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)


def lists(max_length, elements, count=ROWS):
    """A tenth are null, and the others hold from none to `max_length` of `elements(count)`."""
    missing = nulls(0.1, count)
    offsets = offsets_of(np.where(missing, 0, random.integers(0, max_length + 1, count)))
    return pa.ListArray.from_arrays(offsets, elements(int(offsets[-1])), mask=pa.array(missing))


def events(times):
    rows = len(times)
    return pa.table({
        "time": timestamps(times),
        "user": random.integers(0, 2_000_000, rows),
        "action": labels("action-", 30, rows),
        "page": labels("/catalogue/item/", 200_000, rows),
        "status": random.choice(np.array([200, 200, 200, 304, 404, 500], np.int32), rows),
        "seconds": random.exponential(0.2, rows),
    })


def feature(number):
    """Makes counts, measures, categories, amounts or flags, by turns as `number` grows."""
    kinds = [
        lambda count: random.geometric(0.01, count),
        lambda count: random.standard_normal(count, np.float32),
        lambda count: labels("category-", 100, count),
        lambda count: random.lognormal(2, 1, count).round(2),
        lambda count: random.random(count) < 0.2,
    ]
    return kinds[number % len(kinds)]
