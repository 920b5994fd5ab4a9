"""What pyarrow and Polars read from partitioned folders: every kind of key, and the old rows after a kill."""

import datetime
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from decimal import Decimal
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

LAUNCHER = Path(os.environ["MARQUETRY"])
SAMPLE = LAUNCHER.parent / "samples/lineitem.parquet"
MOMENT = datetime.datetime(2024, 1, 2, 3, 4, 5)
TEXTS = ["NULL", "null", "", "AC/DC", "../up", "a+b", "a b", " a ", "a%20b", "01001", "a", "é", "東京", "😀", "a\nb\t"]
TEXTS += ["\"#%'*:=?\\[]^{}", "<>|&;$!~@,()`", ".", "..", "_a"]
TYPED = {
    pa.int8(): [-128, 0, 127],
    pa.int64(): [-(2**63), 2**63 - 1],
    pa.uint64(): [0, 2**64 - 1],
    pa.bool_(): [True, False],
    pa.float32(): [1.0, 0.1],
    pa.float64(): [1.0, -0.0, 0.0, 1e20, 1e-7, float("nan"), float("inf"), float("-inf")],
    pa.decimal128(20, 8): [Decimal("1.5"), Decimal("-1e-8")],
    pa.date32(): [datetime.date(1969, 12, 31), datetime.date(2024, 1, 2)],
    pa.time64("us"): [MOMENT.time(), datetime.time(0, 0, 0, 1)],
    pa.timestamp("ms"): [MOMENT],
    pa.timestamp("ns"): [MOMENT, MOMENT.replace(microsecond=500)],
    pa.timestamp("us", "UTC"): [MOMENT, MOMENT.replace(microsecond=500)],
}


def run(*arguments, **environment):
    subprocess.run([LAUNCHER, *arguments, "--quiet"], env=os.environ | environment, check=True, capture_output=True)


def spelled(column):
    """As text, so that NaN equals itself and the two zeros differ."""
    return [repr(value) for value in column.to_pylist()]


def read_with_pyarrow(folder, key_type):
    """pyarrow parses no decimal from a folder's name, nor an instant without a zone, so those are cast."""
    steps = [key_type]
    if pa.types.is_decimal(key_type):
        steps = [pa.string(), key_type]
    elif pa.types.is_timestamp(key_type):
        steps = [pa.timestamp(key_type.unit), key_type]
    table = ds.dataset(folder, partitioning=ds.partitioning(pa.schema({"k": steps[0]}), flavor="hive")).to_table()
    return table.sort_by("id")["k"].cast(steps[-1])


def read_with_polars(folder, key_type):
    """Polars parses no time of day from a folder's name, so that is read as text."""
    is_time = pa.types.is_time(key_type)
    schema = pl.from_arrow(pa.schema({"k": pa.string() if is_time else key_type}).empty_table()).schema
    keys = pl.scan_parquet(folder, hive_schema=schema).sort("id").collect()["k"]
    return (keys.str.to_time("%H:%M:%S%.f") if is_time else keys).to_arrow().cast(key_type)


class Partitions(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))
        self.lake = self.folder / "lake"

    def assert_keys_read_back(self, keys, **environment):
        source = self.folder / "input.parquet"
        pq.write_table(pa.table({"k": keys, "id": range(len(keys))}), source)
        run("partition", source, "--by=k", "-o", self.lake, "--if-exists=replace", "--verify", **environment)
        for read in (read_with_pyarrow, read_with_polars):
            with self.subTest(reader=read.__name__, type=keys.type):
                self.assertEqual(spelled(read(self.lake, keys.type)), spelled(keys))

    def test_text_keys_under_any_locale(self):
        for locale in ["C", "C.UTF-8"]:
            self.assert_keys_read_back(pa.array([*TEXTS, None]), LANG=locale, LC_ALL=locale)

    def test_typed_keys_in_any_time_zone(self):
        for key_type, values in TYPED.items():
            self.assert_keys_read_back(pa.array([*values, None], key_type), TZ="Asia/Shanghai")

    def test_readers_need_no_options(self):
        run("partition", SAMPLE, "--by=l_shipmode,year(l_shipdate)", "-o", self.lake)
        for rows in self.read_lake():
            self.assertEqual(rows.height, 10000)
            self.assertTrue((rows["l_shipdate"].dt.year() == rows["l_shipdate_year"]).all())
            self.assertEqual(set(rows["l_shipmode"]), set(pl.read_parquet(SAMPLE)["l_shipmode"]))

    def read_lake(self):
        return pl.from_arrow(pq.read_table(self.lake)), pl.scan_parquet(self.lake).collect()

    def assert_a_kill_while_staging_leaves_the_old_rows(self, *job):
        old = self.read_lake()
        inputs = self.folder / "in"
        inputs.mkdir()
        shutil.copy(SAMPLE, inputs / "0.parquet")
        for number in range(1, 500):
            os.link(inputs / "0.parquet", inputs / f"{number}.parquet")
        options = ["--if-exists=replace", "--row-group-rows=10000", "--compression=gzip"]
        process = subprocess.Popen([LAUNCHER, *job, inputs, *options])
        self.addCleanup(process.kill)
        while not any(file.is_file() and file.stat().st_size > 100_000 for file in self.staged()):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)

        for before, after in zip(old, self.read_lake()):
            self.assertTrue(after.equals(before))
        run(*job, SAMPLE, *options)
        self.assertEqual(list(self.folder.rglob(".*")), [])

    def staged(self):
        return self.folder.glob("**/.marquetry*.staging/files/**/*")

    def test_a_kill_while_a_folder_is_staged(self):
        run("partition", SAMPLE, "--by=l_shipmode", "-o", self.lake)
        self.assert_a_kill_while_staging_leaves_the_old_rows("partition", "--by=l_shipmode", "-o", self.lake)

    def test_a_kill_while_a_file_of_a_flat_folder_is_staged(self):
        run("compact", SAMPLE, "--max-file-rows=4000", "-o", self.lake)
        self.assert_a_kill_while_staging_leaves_the_old_rows("compact", "-o", self.lake / "part-00001.parquet")


unittest.main()
