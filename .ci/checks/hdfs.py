"""The command on a real HDFS, through a stand-in hadoop script whose client is the oldest supported: Spark 3.5's.

That client needs Java 17. The latest one, which the module's tests use, runs on the default Java.
"""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

MODULE = Path(os.environ["PROJECT"]) / "marquetry-hadoop/target"
SCRATCH = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))
JARS = Path(os.environ["SPARK_3"]) / "jars"
HOME = SCRATCH / "hadoop home"
INPUT = SCRATCH / "in.parquet"
TABLE = pa.table({"id": range(300_000), "k": [["a b", "12:30", "100%"][i % 3] for i in range(300_000)]})
WITHOUT = {name: value for name, value in os.environ.items() if not name.startswith("HADOOP_")}
INSTALLED = WITHOUT | {"HADOOP_HOME": str(HOME), "HADOOP_CONF_DIR": str(HOME / "conf")}
WITH = INSTALLED | {"JAVA_HOME": os.environ["JAVA_17"]}
TEST_JARS = (MODULE / "test-classpath").read_text()


def setUpModule():
    classes = f"{MODULE / 'test-classes'}:{TEST_JARS}"
    cluster = subprocess.Popen(
        ["java", "-XX:TieredStopAtLevel=1", "-cp", classes, "dev.marquetry.hadoop.internal.Cluster", SCRATCH],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    unittest.addModuleCleanup(cluster.communicate)
    port = int(cluster.stdout.readline())

    for folder in ["bin", "conf", "lib"]:
        (HOME / folder).mkdir(parents=True)
    # With a logger behind them, as an installed Hadoop has.
    for pattern in ["hadoop-client-*", "commons-logging-*", "log4j-*", "slf4j-*"]:
        for jar in JARS.glob(pattern):
            (HOME / "lib" / jar.name).symlink_to(jar)
    (HOME / "conf/core-site.xml").write_text(
        f"<configuration><property><name>fs.defaultFS</name><value>hdfs://127.0.0.1:{port}</value></property>"
        "<property><name>dfs.replication</name><value>1</value></property></configuration>"
    )
    script = HOME / "bin/hadoop"
    script.write_text(f'#!/bin/sh\n[ "$1" = classpath ] && echo "$HADOOP_CONF_DIR:{HOME}/lib/*"\n')
    script.chmod(0o755)
    pq.write_table(TABLE, INPUT)


def marquetry(*arguments, env=WITH):
    return subprocess.run([os.environ["MARQUETRY"], *arguments], env=env, capture_output=True, text=True)


class Hdfs(unittest.TestCase):
    def succeeds(self, *arguments, **options):
        done = marquetry(*arguments, "--quiet", **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def fails(self, words, *arguments, **options):
        done = marquetry(*arguments, **options)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(words, " ".join(done.stderr.split()))
        self.assertNotIn("\tat ", done.stderr)

    def test_there_and_back_in_silence(self):
        self.succeeds("partition", INPUT, "--by", "k", "-o", "hdfs:///data", "--memory", "256MB")
        self.succeeds("sort", "hdfs:///data", "--by", "id:desc", "-o", "hdfs:///data", "--if-exists", "replace")
        on_path = WITH | {"HADOOP_HOME": "", "PATH": f"{HOME / 'bin'}:{os.environ['PATH']}"}
        self.assertEqual(json.loads(self.succeeds("inspect", "hdfs:///data", "--json", env=on_path))["files"], 3)

        (SCRATCH / "list").write_text("hdfs:///data/k=*/*.parquet\n")
        self.succeeds("sort", f"@{SCRATCH / 'list'}", "--by", "id", "-o", SCRATCH / "back.parquet")
        self.assertEqual(pq.read_table(SCRATCH / "back.parquet").to_pydict(), TABLE.to_pydict())

    def test_the_latest_client_runs_on_the_default_java(self):
        jars = [jar for jar in TEST_JARS.split(":") if re.search("hadoop-client-(api|runtime)|commons-logging", jar)]
        latest = WITHOUT | {"HADOOP_CLASSPATH": ":".join(jars), "HADOOP_CONF_DIR": str(HOME / "conf")}
        self.succeeds("sort", INPUT, "--by", "id:desc", "-o", "hdfs:///latest.parquet", "--verify", env=latest)

    def test_a_stopped_job_frees_its_lock(self):
        self.succeeds("compact", INPUT, "-o", "hdfs:///stopped/first.parquet")
        arguments = ["partition", INPUT, "--by", "bucket(2000,id)", "-o", "hdfs:///stopped/out"]
        job = subprocess.Popen([os.environ["MARQUETRY"], *arguments], env=WITH, stderr=subprocess.PIPE, text=True)
        while "no file matches" in marquetry("head", "hdfs:///stopped/.marquetry*/lock").stderr:
            self.assertIsNone(job.poll())
            time.sleep(0.1)
        job.send_signal(signal.SIGTERM)
        self.assertNotIn("Exception", job.communicate()[1])

        self.fails("no file matches", "head", "hdfs:///stopped/.marquetry*/**")
        self.succeeds("compact", INPUT, "-o", "hdfs:///stopped/out")

    def test_says_what_is_missing(self):
        self.fails("need an installed Hadoop", "inspect", "hdfs:///data", env=WITHOUT)
        self.fails("Hadoop 3.4.3 or later", "inspect", "hdfs:///data", env=INSTALLED)
        self.fails("names no cluster", "inspect", "hdfs:///data", env=WITH | {"HADOOP_CONF_DIR": str(SCRATCH)})
        self.fails("does not exist", "inspect", "hdfs:///missing")


unittest.main()
