"""Writes the tutorial's folder: python samples/rides.py FOLDER ROWS

Scooter rides of 2025, as 600 uploads that each mix all dates and cities. The first 400 come from pyarrow. The rest
come from Polars, with another codec, a wider rider_id and a new column.
"""
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

FILES, OLD_FILES = 600, 400
CITIES = pa.array(["Berlin", "Paris", "Madrid", "São Paulo", "Oslo", "Kraków", "Porto", "Zürich"])
CITY_SHARES = [0.3, 0.25, 0.15, 0.1, 0.08, 0.06, 0.04, 0.02]
PROMOS = pa.array(["WELCOME", "WEEKEND", "STUDENT"])

folder = Path(sys.argv[1])
rows = int(sys.argv[2]) // FILES
random = np.random.default_rng(2025)
folder.mkdir()
for file in range(FILES):
    seconds = random.integers(0, 365 * 86_400, rows).astype("timedelta64[s]")
    meters = random.gamma(2, 1_200, rows).astype("int32")
    table = pa.table({
        "ride_id": np.arange(file * rows, (file + 1) * rows),
        "started": np.datetime64("2025-01-01", "us") + seconds,
        "city": CITIES.take(random.choice(len(CITIES), rows, p=CITY_SHARES)),
        "rider_id": random.integers(0, 500_000, rows, dtype="int32"),
        "meters": meters,
        "fare": np.round(1 + meters * 0.0011, 2),
    })
    path = folder / f"upload-{file}.parquet"
    if file < OLD_FILES:
        pq.write_table(table, path, compression="snappy")
    else:
        promo = PROMOS.take(pa.array(random.integers(0, len(PROMOS), rows), mask=random.random(rows) < 0.9))
        frame = pl.from_arrow(table.append_column("promo", promo))
        frame.cast({"rider_id": pl.Int64}).write_parquet(path, compression="zstd")
