"""The inputs that pyarrow writes, with its default of Snappy unless they name a codec."""

import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from values import (
    DAY_MICROS, ROWS, START_OF_2024_MICROS, WORDS, events, feature, instants, joined, labels, lists, nulls,
    offsets_of, random, scaled, timestamps, vocabulary, zipf)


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


def readings(path):
    rows = scaled(14_000_000)
    pq.write_table(pa.table({
        "sensor": random.integers(0, 20_000, rows, np.int32),
        "time": timestamps(np.sort(instants(rows)) // 1_000_000 * 1_000_000),
        "value": random.normal(12, 40, rows),
        "battery": random.uniform(2.4, 3.3, rows).round(2).astype(np.float32),
        "quality": labels("quality-", 4, rows),
    }), path)


def late(path):
    """Events in order of arrival: all are up to two seconds late, and one in a hundred by hours."""
    rows = scaled(18_000_000)
    delays = random.integers(0, 2_000_000, rows) + nulls(0.01, rows) * random.integers(0, DAY_MICROS, rows)
    pq.write_table(events(START_OF_2024_MICROS + np.cumsum(random.integers(0, 300_000, rows)) - delays), path)


def crawl(path):
    """URLs of about 110 bytes, of which the first 60 or more tell few apart."""
    rows = scaled(6_000_000)
    url = joined(
        "/",
        labels("https://static.assets.example.com/content/delivery/v2/region-", 4, rows),
        labels("department-", 40, rows),
        labels("collection-", 2_000, rows),
        pa.array(random.integers(0, 10**12, rows)).cast(pa.string()),
        "index.html")
    pq.write_table(pa.table({
        "url": url,
        "fetched": timestamps(np.sort(instants(rows))),
        "bytes": random.lognormal(10, 1, rows).astype(np.int32),
        "type": labels("type-", 12, rows),
    }), path)


def sparse(path):
    """Both keys and 30 other columns are null in 90% to 99% of the rows."""
    rows = scaled(10_000_000)

    def rare(share, values):
        present = random.random(rows, np.float32) < share
        places = np.cumsum(present, dtype=np.int32) - 1
        return pa.array(values(int(present.sum()))).take(pa.array(places, mask=~present))

    pq.write_table(pa.table({
        "id": np.arange(rows),
        "campaign": rare(0.1, lambda count: random.integers(0, 5_000, count)),
        "referrer": rare(0.05, lambda count: labels("site-", 50_000, count)),
        **{f"property_{number}": rare(0.1 / (1 + number % 10), feature(number)) for number in range(30)},
    }), path)


def traces(path):
    """A map, a struct in a struct, and lists in a list of structs."""
    rows = scaled(3_000_000)

    def logs(count):
        frames = lists(3, lambda frames: random.integers(0, 900, frames, np.int32), count)
        return pa.StructArray.from_arrays([labels("message ", 2_000, count), frames], ["message", "frames"])

    offsets = offsets_of(random.integers(0, 6, rows))
    places = np.arange(offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))
    names = pa.array(["method", "route", "status", "peer", "version"]).take(places)
    host = pa.StructArray.from_arrays([labels("host-", 800, rows), labels("zone-", 9, rows)], ["name", "zone"])
    pq.write_table(pa.table({
        "span": random.integers(0, 2**63, rows),
        "service": labels("service-", 60, rows),
        "start": timestamps(instants(rows)),
        "attributes": pa.MapArray.from_arrays(offsets, names, labels("value-", 3_000, len(names), null_share=0.05)),
        "resource": pa.StructArray.from_arrays(
            [host, random.integers(1, 32_768, rows, np.int32)], ["host", "pid"], mask=pa.array(nulls(0.05, rows))),
        "logs": lists(3, logs, rows),
    }), path)


def features(path):
    """500 columns, of which `user` and `feature_0_*` are a tenth."""
    rows = scaled(250_000)
    columns = {f"feature_{number // 50}_{number}": feature(number)(rows) for number in range(1, 500)}
    pq.write_table(pa.table({"user": random.permutation(rows), **columns}), path)


def documents(path):
    """Text of 6 KB on average and up to some hundreds, cut from a corpus far larger than a codec's window."""
    rows = scaled(150_000)
    words = vocabulary().take(zipf(WORDS, scaled(5_000_000)))
    corpus = pc.binary_join(pa.ListArray.from_arrays([0, len(words)], words), " ")[0].as_buffer()
    offsets = offsets_of(random.lognormal(8.2, 1, rows).astype(np.int32))
    text = np.resize(np.frombuffer(corpus, np.uint8), offsets[-1])
    pq.write_table(pa.table({
        "id": np.arange(rows),
        "site": labels("site-", 20_000, rows),
        "text": pa.StringArray.from_buffers(rows, pa.py_buffer(offsets), pa.py_buffer(text)),
        "score": random.random(rows, np.float32),
    }), path)


def gzip(path):
    pq.write_table(events(instants(scaled(4_000_000))), path, compression="gzip", compression_level=6)


def _basics(rows):
    return {
        "time": timestamps(instants(rows)),
        "visitor": random.integers(0, 1_000_000, rows),
        "category": labels("category-", 50, rows),
        "score": random.random(rows),
    }


def _digits(below, count):
    return pa.array(random.integers(0, below, count)).cast(pa.string())


def signups(path):
    """Version 2 pages, in the delta and split encodings."""
    rows = scaled(6_000_000)
    email = joined("@", _digits(10**9, rows), labels("host", 300, rows))
    encodings = dict.fromkeys(["time", "visitor", "id"], "DELTA_BINARY_PACKED")
    pq.write_table(
        pa.table({**_basics(rows), "id": np.arange(rows), "email": email}), path,
        compression="zstd", data_page_version="2.0", use_dictionary=["category"],
        column_encoding={**encodings, "email": "DELTA_BYTE_ARRAY", "score": "BYTE_STREAM_SPLIT"})


def addresses(path):
    rows = scaled(6_000_000)
    words = vocabulary()
    pq.write_table(pa.table({
        **_basics(rows),
        "surname": words.take(zipf(WORDS, rows)),
        "forename": words.take(zipf(5_000, rows)),
        "street": joined(" ", _digits(999, rows), words.take(random.integers(0, WORDS, rows))),
    }), path)


def ledger(path):
    """Four amounts of 16 bytes each, from some tens of thousands of distinct values to millions."""
    rows = scaled(6_000_000)
    amounts = {
        f"amount_{number}": pa.array(random.lognormal(3 + number, 2, rows).round(2)).cast(pa.decimal128(38, 10), False)
        for number in range(4)}
    pq.write_table(
        pa.table({"time": timestamps(instants(rows)), "account": labels("account-", 50, rows), **amounts}), path)


def tokens(path):
    """Lists of short texts that seldom repeat."""
    rows = scaled(2_000_000)
    words = vocabulary()

    def elements(count):
        return joined("-", words.take(random.integers(0, WORDS, count)), _digits(999, count))

    table = pa.table({"key": random.integers(0, 10**9, rows), "tokens": lists(12, elements, rows)})
    pq.write_table(table, path, compression="zstd")


def messages(path):
    """JSON of about 160 bytes, which compresses to a tenth."""
    rows = scaled(2_000_000)
    body = joined(
        "", '{"user":{"id":', _digits(10**8, rows), ',"name":"', vocabulary().take(zipf(WORDS, rows)),
        '"},"event":"', labels("event_", 40, rows),
        '","properties":{"browser":"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36","path":"',
        labels("/p/", 100_000, rows), '"}}')
    pq.write_table(pa.table({"time": timestamps(instants(rows)), "body": body}), path, compression="zstd")


def rides(path):
    """Half a year in no order, in 200 cities of very unequal size."""
    rows = scaled(12_000_000)
    km = random.lognormal(1, 0.8, rows).round(1)
    pq.write_table(pa.table({
        "pickup": pa.array(START_OF_2024_MICROS + random.integers(0, 182 * 86_400, rows) * 10**6, pa.timestamp("us")),
        "city": pa.array([f"city-{code}" for code in range(200)]).take(zipf(200, rows)),
        "driver": random.integers(0, 300_000, rows),
        "passengers": np.minimum(random.geometric(0.5, rows), 8).astype(np.int32),
        "km": km,
        "fare": (3 + km * random.uniform(1.5, 2.5, rows)).round(2),
        "tip": pa.array(random.exponential(2, rows).round(1), mask=nulls(0.4, rows)),
        "payment": labels("payment-", 6, rows),
    }), path)


def rewritten(path):
    """Events before and after a sort. The partitions of each side are hard links to one file."""
    before = events(instants(scaled(5_000_000)))
    for side, table in {"before": before, "after": before.sort_by("time")}.items():
        first, *others = files = [Path(path, side, f"shard={shard}", "part-0.parquet") for shard in range(10)]
        for file in files:
            file.parent.mkdir(parents=True)
        pq.write_table(table, first)
        for file in others:
            file.hardlink_to(first)
