"""Streams that pyarrow and Polars pipe into the command, and what they read from its Parquet and Arrow files."""

import datetime
import io
import os
import pty
import random
import re
import subprocess
import sys
import tempfile
import time
import unittest
import uuid
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from polars.testing import assert_frame_equal

LAUNCHER = Path(os.environ["MARQUETRY"])
SAMPLE = LAUNCHER.parent / "samples/lineitem.parquet"
DAY = datetime.date(1969, 12, 31)
MOMENT = datetime.datetime(2024, 1, 2, 3, 4, 5)
TEXTS = ["", "twelve bytes", "thirteen byte", "東京" * 20]
BYTES = [text.encode() for text in TEXTS]
LISTS = [[1, None], [], [3, 4, 5]]
POINT = pa.struct([pa.field("x", pa.int16(), nullable=False), ("tags", pa.list_(pa.string()))])
VALUES = {
    pa.null(): [None],
    pa.bool_(): [True, False],
    pa.int8(): [-128, 127],
    pa.int16(): [-(2**15), 1],
    pa.int32(): [-(2**31), 1],
    pa.int64(): [-(2**63), 2**63 - 1],
    pa.uint8(): [255, 0],
    pa.uint16(): [2**16 - 1, 0],
    pa.uint32(): [2**32 - 1, 0],
    pa.uint64(): [2**64 - 1, 0],
    pa.float16(): [1.5, -2.0],
    pa.float32(): [0.25, float("inf")],
    pa.float64(): [0.1, -1e300],
    pa.decimal32(9, 2): [Decimal("-9999999.99"), Decimal(1)],
    pa.decimal64(18, 0): [Decimal(10**18 - 1), Decimal(-1)],
    pa.decimal128(5, 2): [Decimal("-999.99"), Decimal(1)],
    pa.decimal128(25, 3): [Decimal(-(10**21)), Decimal("0.001")],
    pa.decimal128(38, 0): [Decimal(1 - 10**38), Decimal(10**38 - 1)],
    pa.decimal256(12, 2): [Decimal("-1.5"), Decimal(10**9)],
    pa.decimal256(76, 0): [Decimal(1 - 10**76), Decimal(10**76 - 1)],
    pa.date32(): [DAY],
    pa.date64(): [DAY],
    pa.time32("s"): [MOMENT.time()],
    pa.time32("ms"): [MOMENT.time()],
    pa.time64("us"): [MOMENT.time()],
    pa.time64("ns"): [MOMENT.time()],
    pa.timestamp("s"): [MOMENT, -1],
    pa.timestamp("ms", "Asia/Tokyo"): [MOMENT],
    pa.timestamp("ns", "+01:00"): [MOMENT, 1],
    pa.duration("s"): [-5],
    pa.duration("ns"): [2**62],
    pa.string(): TEXTS,
    pa.large_string(): TEXTS,
    pa.string_view(): TEXTS,
    pa.binary(): BYTES,
    pa.large_binary(): BYTES,
    pa.binary_view(): BYTES,
    pa.binary(3): [b"abc", b"\xff\0\1"],
    pa.uuid(): [uuid.UUID(int=7).bytes],
    pa.json_(): ['{"a":1}'],
    pa.dictionary(pa.int8(), pa.string(), ordered=True): ["low", "high"],
    pa.list_(pa.int32()): LISTS,
    pa.large_list(pa.int32()): LISTS,
    pa.list_view(pa.int32()): LISTS,
    pa.large_list_view(pa.int32()): LISTS,
    pa.list_(pa.string_view(), 2): [["a", None], TEXTS[2:]],
    pa.list_(pa.list_(pa.bool_(), 2), 2): [[[True, None], None]],
    pa.list_(POINT, 1): [[{"x": 1, "tags": ["a"]}], [None]],
    pa.list_(pa.list_(POINT)): [[[{"x": 1, "tags": None}, None], [], None], []],
    pa.map_(pa.string(), POINT): [[("k", {"x": -1, "tags": [None, "t"]}), ("l", None)], []],
}
ROWS = 203


def every_type():
    """Each type with nulls, sliced so that bitmaps and offsets do not start at 0."""
    fields, arrays = [pa.field("id", pa.int64(), nullable=False)], [pa.array(range(ROWS + 3))]
    for number, (kind, values) in enumerate(VALUES.items()):
        cycle = [*values, None]
        arrays.append(pa.array([cycle[row % len(cycle)] for row in range(ROWS + 3)], kind))
        fields.append(pa.field(f"c{number}", kind, metadata={"PARQUET:field_id": str(number), "unit": "m"}))
    return pa.Table.from_arrays(arrays, schema=pa.schema(fields, {"origin": "here"})).slice(3)


def stream(table, rows=None, **options):
    sink = io.BytesIO()
    with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        writer.write_table(table, max_chunksize=rows)
    return sink.getvalue()


def read_arrow(path):
    table = pa.ipc.open_file(path).read_all()
    table.validate(full=True)
    return table


class Arrow(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))

    def call(self, *arguments, **how):
        return subprocess.run([LAUNCHER, *arguments], cwd=self.folder, capture_output=True, **how)

    def run_job(self, *arguments, input=b""):
        done = self.call(*arguments, "--quiet", input=input)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def assert_refused(self, message, *arguments, **how):
        done = self.call(*arguments, **how)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(message, done.stderr.decode())
        self.assertEqual(done.stderr.count(b"\n"), 1)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_every_type_comes_back_from_an_arrow_file(self):
        table = every_type()
        for sent, written in [(None, "none"), ("lz4", "zstd"), ("zstd", "lz4")]:
            with self.subTest(sent=sent):
                arguments = ["-o", f"{written}.arrow", "--compression", written, "--row-group-rows", "70"]
                self.run_job("sort", "-", "--by", "id:desc", *arguments, input=stream(table, 50, compression=sent))
                back = read_arrow(self.folder / f"{written}.arrow")
                self.assertEqual(back.schema.metadata, table.schema.metadata)
                for field in table.schema:
                    self.assertEqual((back.field(field.name), back.field(field.name).metadata), (field, field.metadata))
                    self.assertEqual(back[field.name].to_pylist(), table[field.name].to_pylist()[::-1], field)

    def test_parquet_reads_as_if_pyarrow_had_written_it(self):
        table = every_type()
        # pyarrow cannot read a null list of fixed size from Parquet, even from its own files.
        table = table.drop_columns([field.name for field in table.schema if pa.types.is_fixed_size_list(field.type)])
        self.run_job("compact", "-", "-o", "ours.parquet", input=stream(table))
        for field in table.schema:
            with self.subTest(field=field):
                ours = pq.read_table(self.folder / "ours.parquet", columns=[field.name])
                if pa.types.is_list_view(field.type) or pa.types.is_large_list_view(field.type):
                    # pyarrow 24 cannot write these, so there is only the input to compare with.
                    self.assertEqual(ours.to_pylist(), table.select([field.name]).to_pylist())
                    continue
                pq.write_table(table.select([field.name]), self.folder / "theirs.parquet")
                theirs = pq.read_table(self.folder / "theirs.parquet")
                self.assertEqual(ours.schema, theirs.schema)
                self.assertEqual(ours.field(0).metadata, theirs.field(0).metadata)
                self.assertEqual(ours.schema.metadata, table.schema.metadata)
                self.assertEqual(ours.to_pylist(), theirs.to_pylist())

    def test_polars_round_trip(self):
        frame = pl.DataFrame(
            {
                "id": [3, 1, 2],
                "text": [TEXTS[3], None, "a"],
                "category": pl.Series(["x", "y", None], dtype=pl.Categorical),
                "enum": pl.Series(["b", None, "c"], dtype=pl.Enum(["c", "unused", "b"])),
                "array": pl.Series([[1, 2], None, [None, 4]], dtype=pl.Array(pl.UInt8, 2)),
                "nested": [[{"a": "x", "b": 1.5}], [], None],
                "zoned": pl.Series([MOMENT] * 3).dt.replace_time_zone("Europe/Paris"),
                "span": [datetime.timedelta(1), None, datetime.timedelta(0)],
                "price": pl.Series([Decimal("1.25"), None, Decimal(-3)], dtype=pl.Decimal(12, 2)),
                "nothing": [None] * 3,
            }
        )
        for codec in ["uncompressed", "lz4", "zstd"]:
            with self.subTest(codec=codec):
                sent = frame.write_ipc_stream(None, compression=codec).getvalue()
                self.run_job("sort", "-", "--by", "id", "-o", f"{codec}.parquet", input=sent)
                assert_frame_equal(pl.read_parquet(self.folder / f"{codec}.parquet"), frame.sort("id"))
                packing = ["--compression", codec.replace("uncompressed", "none")]
                self.run_job("compact", f"{codec}.parquet", "-o", f"{codec}.arrow", *packing)
                assert_frame_equal(pl.read_ipc(self.folder / f"{codec}.arrow"), frame.sort("id"))

    def test_pandas_round_trip(self):
        grades = pd.Categorical(["b", "a", None], categories=["c", "b", "a"], ordered=True)
        sizes = pd.Categorical(["S", "L", "S"], categories=["S", "M", "L"])
        frame = pd.DataFrame({"grade": grades, "size": sizes, "n": [2, 3, 1]}, index=pd.Index([7, 9, 20], name="key"))
        self.run_job("sort", "-", "--by", "n", "-o", "out.parquet", input=stream(pa.Table.from_pandas(frame)))
        pd.testing.assert_frame_equal(pd.read_parquet(self.folder / "out.parquet"), frame.sort_values("n"))

    def test_dictionaries_that_change(self):
        for deltas in [False, True]:
            lists = [["a", "b"], ["a", "b", None, "c"], ["z"]]
            words = pa.chunked_array(pa.DictionaryArray.from_arrays([len(x) - 1, None, len(x) // 2], x) for x in lists)
            numbers = pa.chunked_array(pa.array([n, None, 5.5]).dictionary_encode() for n in [1.0, 2.0, 3.0])
            table = pa.table({"words": words, "numbers": numbers})
            self.run_job("compact", "-", "-o", f"{deltas}.parquet", input=stream(table, emit_dictionary_deltas=deltas))
            self.assertEqual(pq.read_table(self.folder / f"{deltas}.parquet").to_pylist(), table.to_pylist())

    def test_partitions_of_arrow_files(self):
        table = pq.read_table(SAMPLE)
        arguments = ["--by", "l_shipmode", "-o", "out", "--format", "arrow", "--max-file-size", "100KB"]
        self.run_job("partition", "-", *arguments, input=stream(table, compression="lz4"))
        self.run_job("partition", SAMPLE, *arguments, "--if-exists", "append")
        files = list(self.folder.glob("out/*/*"))
        self.assertTrue(all(file.suffix == ".arrow" and file.stat().st_size <= 100_000 for file in files))
        keys = ["l_orderkey", "l_linenumber"]
        twice = pl.from_arrow(pa.concat_tables([table, table])).sort(keys)
        found = ds.dataset(self.folder / "out", format="arrow", partitioning="hive").to_table()
        assert_frame_equal(pl.from_arrow(found).sort(keys), twice, check_column_order=False)
        assert_frame_equal(pl.scan_ipc(self.folder / "out").sort(keys).collect(), twice, check_column_order=False)

    def test_one_batch_larger_than_the_memory_limit(self):
        rows = 6_000_000
        ids = pc.subtract(rows, pc.cumulative_sum(pa.repeat(pa.scalar(1), rows)))
        table = pa.table({"id": ids, "text": pc.utf8_lpad(ids.cast(pa.string()), 50)})
        command = [LAUNCHER, "sort", "-", "--by", "id", "-o", "out.parquet", "--memory", "256MB", "--quiet"]
        job = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE)
        with job.stdin, pa.ipc.new_stream(job.stdin, table.schema) as writer:
            writer.write_table(table)
        peak = 0
        while job.poll() is None:
            for line in Path(f"/proc/{job.pid}/status").read_text().splitlines():
                peak = int(line.split()[1]) * 1024 if line.startswith("VmHWM") else peak
            time.sleep(0.02)
        self.assertEqual(job.returncode, 0)
        self.assertTrue(50e6 < peak < 256e6, peak)
        self.assertTrue(pq.read_table(self.folder / "out.parquet").equals(table.sort_by("id")))

    def test_lz4_blocks_that_refer_to_earlier_ones(self):
        noise = random.Random(1)
        values = [noise.randbytes(40_000) * 3 for _ in range(3)] + [noise.randbytes(200_000), b"ab" * 100_000]
        table = pa.table({"bytes": values})
        self.run_job("compact", "-", "-o", "out.parquet", input=stream(table, compression="lz4"))
        self.assertTrue(pq.read_table(self.folder / "out.parquet").equals(table))

    def test_the_manuals_examples(self):
        examples = re.findall(r"(?ms)^```python\n(.*?)^```", (LAUNCHER.parent / "docs/arrow.md").read_text())
        self.assertEqual(len(examples), 2)
        for number, example in enumerate(examples):
            sent = subprocess.run([sys.executable, "-c", example], cwd=LAUNCHER.parent, stdout=subprocess.PIPE).stdout
            self.run_job("compact", "-", "-o", f"{number}.parquet", input=sent)
            assert_frame_equal(pl.read_parquet(self.folder / f"{number}.parquet"), pl.read_parquet(SAMPLE))

    def test_a_signal_ends_the_wait_for_rows(self):
        command = [LAUNCHER, "compact", "-", "-o", "out.parquet"]
        with subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as job:
            # More than a pipe holds, so the job is reading when this returns.
            job.stdin.write(stream(pa.table({"a": range(100_000)}))[:-8])
            job.stdin.flush()
            job.terminate()
            self.assertIn(b"stopped and cleaned up", job.stderr.read())
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_refusals(self):
        job = ["compact", "-", "-o", "out.parquet"]
        whole = stream(pa.table({"a": range(100)}), 10)
        self.assert_refused("end-of-stream marker", *job, input=whole[:-8])
        self.assert_refused("input is empty", *job, input=b"")
        union = pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array([1])])
        self.assert_refused("column u is of Arrow's type Union", *job, input=stream(pa.table({"u": union})))
        ours, terminal = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, terminal)
        self.assert_refused("terminal", *job, stdin=terminal)


unittest.main()
