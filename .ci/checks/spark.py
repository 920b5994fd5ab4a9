"""The jar under spark-submit: on executors of which one is killed, on Spark 3 too, and what Spark reads of our folders."""

import datetime
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from decimal import Decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

JAR = Path(os.environ["PROJECT"]) / "marquetry-spark/target/marquetry-spark.jar"
# Neither Spark runs on Java 25.
SPARK_4 = {"SPARK_HOME": os.environ["SPARK_4"], "SPARK_SCALA_VERSION": "2.13", "JAVA_HOME": os.environ["JAVA_17"]}
SPARK_3 = {"SPARK_HOME": os.environ["SPARK_3"], "SPARK_SCALA_VERSION": "2.12", "JAVA_HOME": os.environ["JAVA_17"]}
CLUSTER = "local-cluster[2,1,1024]"
CODECS = {"id": "zstd", "x": "snappy", "text": "lz4", "grade": "gzip", "hot": "brotli", "small": "none"}
KEYS = {
    "string": (pa.string(), ["NULL", "AC/DC", "a+b", "a b", "a%20b", "01001", "é", "東京", "\"#%'*:=?\\[]^{}", None]),
    "bigint": (pa.int64(), [-(2**63), 0, 2**63 - 1, None]),
    "boolean": (pa.bool_(), [True, False]),
    "double": (pa.float64(), [1.0, 1e20, 1e-7, float("nan"), float("inf"), float("-inf")]),
    "decimal(20,8)": (pa.decimal128(20, 8), [Decimal("1.5"), Decimal("-1e-8")]),
    "date": (pa.date32(), [datetime.date(1969, 12, 31), datetime.date(2024, 1, 2), None]),
    "timestamp_ntz": (pa.timestamp("us"), [datetime.datetime(2024, 1, 2, 3, 4, 5, micro) for micro in (0, 500)]),
}


def events(rows):
    """Every codec, a categorical and pandas' footer key, so that each library in or beside the jar is used."""
    random = np.random.default_rng(1)
    table = pa.table(
        {
            "id": np.arange(rows),
            "x": pa.array(random.integers(0, 1000, rows), mask=random.random(rows) < 0.1),
            "text": pa.array(random.integers(0, 2**40, rows)).cast(pa.string()),
            "grade": pa.DictionaryArray.from_arrays(random.integers(0, 3, rows, np.int8), ["low", "mid", "high"]),
            "hot": np.where(random.random(rows) < 0.8, 0, random.integers(1, 9, rows)),
            "small": random.integers(0, 100, rows, np.int8),
        }
    )
    return table.replace_schema_metadata(pa.Table.from_pandas(table[:1].to_pandas()).schema.metadata)


def executors_of(ancestor):
    """The executors among the descendants of a process."""
    listing = subprocess.run(["ps", "-eww", "-o", "pid=,ppid=,args="], capture_output=True, text=True, check=True)
    processes = [line.split(None, 2) for line in listing.stdout.splitlines()]
    parents = {int(pid): int(parent) for pid, parent, _ in processes}

    def descends(pid):
        return pid == ancestor or (pid > 1 and descends(parents.get(pid, 0)))

    return [int(pid) for pid, _, command in processes if "ExecutorBackend" in command and descends(int(pid))]


class Spark(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))

    def start(self, spark, master, *arguments, program=JAR, **settings):
        """Works in the test's folder, which is not the executors', so relative paths are put to the test too."""
        home = self.folder / "spark"
        if not home.exists():
            # Executors work inside SPARK_HOME.
            home.mkdir()
            for part in "bin", "jars", "python":
                (home / part).symlink_to(Path(spark["SPARK_HOME"]) / part)
        settings |= {"ui.enabled": "false", "driver.host": "127.0.0.1", "sql.session.timeZone": "UTC"}
        # These JVMs end before the optimising compiler pays.
        settings |= {f"{side}.extraJavaOptions": "-XX:TieredStopAtLevel=1" for side in ("driver", "executor")}
        options = [part for name, value in settings.items() for part in ("--conf", f"spark.{name}={value}")]
        environment = {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": str(self.folder)}
        job = subprocess.Popen(
            [home / "bin/spark-submit", "--master", master, *options, program, *arguments],
            cwd=self.folder,
            env=os.environ | spark | environment | {"PYSPARK_PYTHON": sys.executable, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=self.enterContext(open(self.folder / "stderr", "w")),
            text=True,
        )
        self.addCleanup(job.terminate)
        return job

    def finish(self, job, status=0):
        printed, _ = job.communicate(timeout=900)
        self.assertEqual(job.returncode, status, (self.folder / "stderr").read_text())
        return printed

    def assert_sorted(self, table, keys):
        files = sorted((self.folder / "out").iterdir())
        self.assertGreater(len(files), 2)
        written = pa.concat_tables(pq.read_table(file) for file in files)
        self.assertTrue(written.equals(table.sort_by(keys)))
        chunks = pq.read_metadata(files[0]).row_group(0).to_dict()["columns"]
        self.assertEqual(
            [chunk["compression"] for chunk in chunks], ["ZSTD", "SNAPPY", "LZ4", "GZIP", "ZSTD", "UNCOMPRESSED"]
        )
        self.assertEqual(list(self.folder.glob(".marquetry*")), [])

    def test_an_executor_is_killed_while_files_are_written(self):
        table = events(2_000_000)
        pq.write_table(table, self.folder / "in.parquet", compression=CODECS, row_group_size=100_000)
        (self.folder / "log").mkdir()
        settings = {"marquetry.taskSize": "8MB", "serializer": "org.apache.spark.serializer.KryoSerializer"}
        settings |= {"eventLog.enabled": "true", "eventLog.dir": "log", "eventLog.compress": "false"}
        settings |= {"shuffle.io.maxRetries": "0"}
        job = self.start(SPARK_4, CLUSTER, "sort", "in.parquet", "--by", "hot,x:desc", "-o", "out", **settings)

        while len(list(self.folder.glob(".marquetry*/files/*/*~"))) < 3:
            self.assertIsNone(job.poll(), (self.folder / "stderr").read_text())
            time.sleep(0.02)
        os.kill(executors_of(job.pid)[0], signal.SIGKILL)
        self.finish(job)

        self.assert_sorted(table, [("hot", "ascending"), ("x", "descending")])
        log = [json.loads(line) for line in next(self.folder.glob("log/*/events*")).read_text().splitlines()]
        ends = [event for event in log if event["Event"] == "SparkListenerTaskEnd"]
        self.assertTrue(any(end["Task End Reason"]["Reason"] != "Success" for end in ends))
        maps = [end for end in ends if end["Task Type"] == "ShuffleMapTask" and "Task Metrics" in end]
        read = sum(end["Task Metrics"]["Input Metrics"]["Records Read"] for end in maps)
        self.assertGreater(read, table.num_rows, "the lost executor's slices were not made again")

    def test_spark_3_runs_the_same_jar(self):
        table = events(100_000)
        pq.write_table(table, self.folder / "in.parquet", compression=CODECS)
        arguments = "sort", "in.parquet", "--by", "x", "-o", "out", "--verify", "--json"

        result = json.loads(self.finish(self.start(SPARK_3, CLUSTER, *arguments, **{"marquetry.taskSize": "1MB"})))

        self.assertEqual(result["rows"], table.num_rows)
        self.assert_sorted(table, [("x", "ascending")])

    def test_damage_is_one_line_and_status_1(self):
        pq.write_table(events(1000), self.folder / "in.parquet", write_page_checksum=True)
        with open(self.folder / "in.parquet", "r+b") as file:
            file.seek(200)
            file.write(b"damage")

        self.finish(self.start(SPARK_4, "local[1,2]", "compact", "in.parquet", "-o", "out"), status=1)

        errors = (self.folder / "stderr").read_text()
        self.assertRegex(errors.splitlines()[-1], r"^marquetry: /.*/in.parquet, row group 0, column id: ")
        self.assertNotIn("\tat ", errors)
        self.assertEqual(list(self.folder.glob("*out*")), [])

    def test_spark_reads_the_keys_of_our_folders(self):
        for number, (kind, values) in enumerate(KEYS.values()):
            table = pa.table({"k": pa.array(values, kind), "copy": pa.array(values, kind)})
            pq.write_table(table, self.folder / f"{number}.parquet")
            if number > 0:
                arguments = "partition", f"{number}.parquet", "--by", "k", "-o", f"./{number}", "--quiet"
                subprocess.run([os.environ["MARQUETRY"], *arguments], cwd=self.folder, check=True)
        arguments = "partition", "0.parquet", "--by", "k", "-o", "0"
        self.finish(self.start(SPARK_4, "local[2]", *arguments, **{"marquetry.taskSize": "100B"}))
        (self.folder / "read.py").write_text(READER)

        printed = self.finish(self.start(SPARK_4, "local[1]", *KEYS, program="read.py"))

        self.assertEqual(json.loads(printed), {name: [True] * len(values) for name, (_, values) in KEYS.items()})


# Spark is told each key's type, as a table's definition would, and compares the folders' values with the files'.
READER = """
import json, sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
found = {}
for number, name in enumerate(sys.argv[1:]):
    rows = spark.read.schema(f"copy {name}, k {name}").parquet(str(number)).selectExpr("k <=> copy").collect()
    found[name] = [row[0] for row in rows]
print(json.dumps(found))
"""

if __name__ == "__main__":
    unittest.main()
