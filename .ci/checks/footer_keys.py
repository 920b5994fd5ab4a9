"""What pyarrow, pandas and Polars make of the footer keys after a sort, a merge, a projection and a partition."""

import datetime
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from pandas.testing import assert_frame_equal
from polars.testing import assert_frame_equal as assert_polars_equal

LAUNCHER = os.environ["MARQUETRY"]
PARIS = pa.timestamp("us", "Europe/Paris")


def field(name, arrow_type, field_id, **metadata):
    return pa.field(name, arrow_type, metadata=metadata | {"PARQUET:field_id": str(field_id)})


def events():
    """A table with what only ARROW:schema can say. Its key is in descending order."""
    schema = pa.schema(
        [
            field("key", pa.int64(), 1).with_nullable(False),
            field("at", PARIS, 2, source="clock"),
            field("took", pa.duration("ms"), 3),
            field("text", pa.large_string(), 4),
            field("pair", pa.struct([field("left", pa.int32(), 6), field("right", PARIS, 7, side="r")]), 5),
        ],
        metadata={"owner": "analytics"},
    )
    pairs = [{"left": number, "right": number} for number in range(3)]
    return pa.table([[3, 2, 1], [10, 20, None], [5, None, 7], ["a", "b", None], pairs], schema=schema)


def graded():
    """Categories out of value order, some unused. The last four rows, a shop of their own, have only nulls."""
    values = ["high", "low", None, "middle", "low", "low", "high", "high", None, None, None, None]
    levels = ["low", "unused", "middle", "high"]
    return pd.DataFrame(
        {
            "key": range(12, 0, -1),
            "shop": [1] * 4 + [2] * 4 + [3] * 4,
            "ordered": pd.Categorical(values, levels, ordered=True),
            "unordered": pd.Categorical(values, levels),
        }
    )


class FooterKeys(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))
        self.input = self.folder / "in"
        self.input.mkdir()
        self.output = self.folder / "out.parquet"

    def write(self, *tables):
        for number, table in enumerate(tables):
            pq.write_table(pa.table(table), self.input / f"{number}.parquet")

    def rewrite(self, command, *options, source=None, output=None, status=0):
        """Runs a job, and returns what it prints."""
        arguments = [LAUNCHER, command, source or self.input, *options, "-o", output or self.output]
        done = subprocess.run(arguments, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def assert_output(self, expected):
        found = pq.read_table(self.output)
        self.assertTrue(found.equals(expected, check_metadata=True), f"{found.schema}\n{expected.schema}\n{found}")
        assert_polars_equal(pl.read_parquet(self.output), pl.from_arrow(expected))

    def test_sort_copies_keys(self):
        self.write(events())
        self.rewrite("sort", "--by", "key")
        self.assert_output(events().sort_by("key"))
        self.assertEqual(pq.read_metadata(self.output).metadata, pq.read_metadata(self.input / "0.parquet").metadata)

    def test_projection_keeps_zones_metadata_and_ids(self):
        self.write(events())
        self.rewrite("compact", "--columns", "at,took,pair")
        self.assert_output(events().select(["at", "took", "pair"]))

    def test_nested_projection(self):
        self.write(events())
        self.rewrite("compact", "--columns", "pair.right")
        pair = field("pair", pa.struct([field("right", PARIS, 7, side="r")]), 5)
        schema = pa.schema([pair], metadata=events().schema.metadata)
        self.assert_output(pa.table([[{"right": number} for number in range(3)]], schema=schema))

    def test_merge_unites_schemas(self):
        narrow = events().select(["key", "at"])
        narrow = narrow.cast(narrow.schema.set(0, field("key", pa.int32(), 1)))
        other = events().select(["key", "took"])
        self.write(narrow, other)
        self.rewrite("compact")
        self.assert_output(pa.concat_tables([narrow, other], promote_options="permissive"))

    def test_polars_types_survive_a_projection(self):
        frame = pl.DataFrame(
            {
                "key": [2, 1],
                "vector": pl.Series([[1, 2], [3, 4]], dtype=pl.Array(pl.Float32, 2)),
                "took": [datetime.timedelta(1), None],
                "gone": ["x", "y"],
            }
        )
        frame.write_parquet(self.input / "0.parquet")
        self.rewrite("sort", "--by", "key", "--columns", "!gone")
        assert_polars_equal(pl.read_parquet(self.output), frame.drop("gone").sort("key"))

    def test_polars_categories_stay_readable(self):
        levels = pl.Enum(["low", "middle", "high"])
        frame = pl.DataFrame(
            {
                "key": range(300),
                "level": pl.Series(["low", "high", None] * 100, dtype=levels),
                "nothing": pl.Series([None] * 300, dtype=levels),
                "distinct": pl.Series(map(str, range(300))).cast(pl.Categorical),
                "nested": pl.Series([["low"], [], None] * 100, dtype=pl.List(levels)),
            }
        )
        frame[:299].write_parquet(self.input / "0.parquet")
        frame[299:].write_parquet(self.input / "1.parquet")
        self.rewrite("sort", "--by", "key:desc", "--row-group-rows", "299")
        assert_polars_equal(pl.read_parquet(self.output), frame.reverse())

    def test_index_columns_move_with_their_rows(self):
        frame = pd.DataFrame({"key": pd.array([3, None, 1], "Int64")}, index=pd.Index(["x", "y", "z"], name="label"))
        self.write(frame)
        self.rewrite("sort", "--by", "key")
        assert_frame_equal(pd.read_parquet(self.output), frame.sort_values("key"))

    def test_range_labels_never_pass_to_other_rows(self):
        frame = pd.DataFrame({"key": [3, 2, 1]}, index=pd.RangeIndex(100, 103, name="id"))
        self.write(frame)
        self.assertIn("range index", self.rewrite("sort", "--by", "key"))
        assert_frame_equal(pd.read_parquet(self.output), frame.sort_values("key", ignore_index=True))

    def test_merged_frames_keep_their_types(self):
        def frame(rows, prefix):
            return pd.DataFrame(
                {
                    "count": pd.array([None, *range(rows - 1)], "Int64"),
                    "at": pd.date_range("2026-01-01", periods=rows, tz="Asia/Tokyo"),
                    "kind": pd.Categorical([f"{prefix}{number}" for number in range(rows)]),
                }
            )

        frames = [frame(100, "a"), frame(90, "b")]
        self.write(*frames)
        self.rewrite("compact")
        expected = pd.concat(frames, ignore_index=True).astype({"kind": "category"})
        assert_frame_equal(pd.read_parquet(self.output), expected, check_categorical=False)
        self.assertEqual(pl.read_parquet(self.output)["kind"].to_list(), list(expected["kind"]))

    def test_categories_keep_their_order_and_unused_members(self):
        frame = graded()
        frame.to_parquet(self.input / "0.parquet", row_group_size=4)
        for rows in "2", "4", "100":
            with self.subTest(rows=rows):
                self.output = self.folder / f"{rows}.parquet"
                self.assertNotIn("ordered", self.rewrite("sort", "--by", "key", "--row-group-rows", rows))
                expected = frame.sort_values("key", ignore_index=True)
                assert_frame_equal(pd.read_parquet(self.output), expected)
                assert_polars_equal(pl.read_parquet(self.output), pl.read_parquet(self.input).sort("key"))
        bounds = pq.read_metadata(self.output).row_group(0).column(2).statistics
        self.assertEqual((bounds.min, bounds.max), ("high", "middle"))

    def test_partitions_list_all_categories(self):
        frame = graded()
        self.write(frame)
        lake = self.folder / "lake"
        self.rewrite("partition", "--by", "shop", output=lake)
        for shop, rows in frame.groupby("shop"):
            found = pd.read_parquet(lake / f"shop={shop}")
            assert_frame_equal(found, rows.drop(columns="shop").reset_index(drop=True))
        self.rewrite("compact", source=lake)
        assert_frame_equal(pd.read_parquet(self.output), frame, check_like=True)

    def test_small_partitions_leave_out_a_long_unordered_list(self):
        names = [f"name {number}" for number in range(5000, 0, -1)]
        columns = {str(ordered): pd.Categorical(names[:2], names, ordered) for ordered in (False, True)}
        self.write(pd.DataFrame({"shop": [1, 2], **columns}))
        self.rewrite("partition", "--by", "shop", output=self.folder / "lake")
        found = pd.read_parquet(self.folder / "lake" / "shop=1")
        self.assertEqual([list(found[name].cat.categories) for name in columns], [names[:1], names])

    def test_a_longer_list_of_categories_takes_in_a_shorter(self):
        frames = [pd.DataFrame({"level": pd.Categorical(list("az"), list(order), True)}) for order in ("za", "zma")]
        for number, frame in enumerate(frames):
            frame.to_parquet(self.input / f"{number}.parquet", write_page_index=True, write_page_checksum=True)
        self.rewrite("compact", "--row-group-rows", "2")
        assert_frame_equal(pd.read_parquet(self.output), pd.concat([frames[1]] * 2, ignore_index=True))

    def test_categories_claim_no_false_order(self):
        others = {
            "reversed": (pd.Categorical(["a"], ["a", "z"], True), True),
            "disjoint": (pd.Categorical(["m"], ["m"], True), True),
            "unordered": (pd.Categorical(["a"], ["z", "a"]), True),
            "text": (["z", "m", "a"], True),
            "unlisted": (pd.Categorical(["a"], ["z", "a"], True), False),
        }
        self.write(pd.DataFrame({"level": pd.Categorical(["a", "z"], ["z", "a"], True)}))
        for name, (other, listed) in others.items():
            with self.subTest(name):
                self.output = self.folder / f"{name}.parquet"
                pd.DataFrame({"level": other}).to_parquet(self.input / "1.parquet", use_dictionary=listed)
                self.assertIn("no longer marked as ordered", self.rewrite("compact"))
                found = pd.read_parquet(self.output)["level"]
                self.assertEqual(list(found), ["a", "z", *other])
                self.assertFalse(found.astype("category").cat.ordered)

    def test_row_groups_outgrow_their_index(self):
        names = [f"name {number}" for number in range(300)]
        schema = pa.schema({"kind": pa.dictionary(pa.int8(), pa.string())})
        with pq.ParquetWriter(self.input / "0.parquet", schema) as writer:
            for start in 0, 100, 200:
                writer.write_table(pa.table({"kind": names[start : start + 100]}, schema=schema))
        self.rewrite("compact")
        self.assertEqual(pq.read_metadata(self.output).num_row_groups, 1)
        self.assertEqual(pq.read_table(self.output)["kind"].to_pylist(), names)
        self.assertEqual(pl.read_parquet(self.output)["kind"].to_list(), names)

    def test_partition_and_back(self):
        frame = pd.DataFrame(
            {
                "shop": pd.array([1, 1, 2], "Int64"),
                "day": pd.to_datetime(["2026-01-01", "2026-01-02", "2026-01-03"]).tz_localize("Asia/Tokyo"),
                "took": pd.to_timedelta([1, 2, 3], unit="s"),
            }
        )
        self.write(frame)
        lake = self.folder / "lake"
        self.rewrite("partition", "--by", "shop,day", output=lake)
        self.assertEqual(list(pd.read_parquet(lake)["shop"]), [1, 1, 2])
        self.assertEqual(pl.read_parquet(next(lake.rglob("*.parquet")), hive_partitioning=False).columns, ["took"])
        self.rewrite("compact", source=lake)
        assert_frame_equal(pd.read_parquet(self.output), frame)

    def test_merged_geometries_lose_their_bounds(self):
        def shapes(x):
            column = {"encoding": "WKB", "geometry_types": ["Point"], "bbox": [x, 0, x, 0]}
            geo = {"version": "1.1.0", "primary_column": "shape", "columns": {"shape": column}}
            return pa.table({"shape": [b"point"]}, metadata={"geo": json.dumps(geo)})

        self.write(shapes(1), shapes(2))
        self.rewrite("compact")
        for metadata in pq.read_metadata(self.output).metadata, pq.read_schema(self.output).metadata:
            column = json.loads(metadata[b"geo"])["columns"]["shape"]
            self.assertEqual(column, {"encoding": "WKB", "geometry_types": ["Point"]})

    def test_calendars_are_not_mixed(self):
        dates = {"day": [datetime.date(1000, 1, 1)]}
        self.write(*(pa.table(dates, metadata={"org.apache.spark.version": version}) for version in ("2.4.8", "3.5.0")))
        self.assertRegex(self.rewrite("compact", status=1), r"org\.apache\.spark\.version.*0\.parquet.*1\.parquet")
        self.assertFalse(self.output.exists())


unittest.main()
