"""S3 on MinIO: the module's whole suite, then the command on over a thousand objects and under a memory limit."""

import os
import socket
import subprocess
import sys
import time
import unittest
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from pyarrow import fs

SCRATCH = Path(os.environ["SCRATCH"])
# The module's tests sign with the same keys.
ACCESS_KEY, SECRET_KEY = "marquetry-test", "never-print-this-secret"
# A child's peak starts at its parent's size, so a small process does the measuring.
PRINT_PEAK = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    PORT = probe.getsockname()[1]
ENDPOINT = f"http://127.0.0.1:{PORT}"

for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ.update(
    AWS_ENDPOINT_URL=ENDPOINT,
    AWS_ACCESS_KEY_ID=ACCESS_KEY,
    AWS_SECRET_ACCESS_KEY=SECRET_KEY,
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=str(SCRATCH / "none"),
    AWS_SHARED_CREDENTIALS_FILE=str(SCRATCH / "none"),
)


def setUpModule():
    settings = {"MINIO_ROOT_USER": ACCESS_KEY, "MINIO_ROOT_PASSWORD": SECRET_KEY, "MINIO_UPDATE": "off", "MINIO_BROWSER": "off"}
    command = [os.environ["MINIO"], "server", "--quiet", "--certs-dir", SCRATCH / "certs", "--address", f"127.0.0.1:{PORT}"]
    server = subprocess.Popen([*command, SCRATCH / "minio"], env=os.environ | settings, stdout=subprocess.DEVNULL)
    unittest.addModuleCleanup(server.wait)
    unittest.addModuleCleanup(server.kill)
    for _ in range(600):
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", PORT)) as connection:
            connection.request("GET", "/minio/health/cluster")
            if connection.getresponse().status == 200:
                return
        time.sleep(0.1)
    raise AssertionError("MinIO did not start")


class Suite(unittest.TestCase):
    def test_the_contract_and_the_modules_own_tests_pass(self):
        command = ["mvn", "-B", "-q", "-Dquick", "-pl", "marquetry-s3", "-am", "test", f"-Ds3.port={PORT}"]
        command += ["-Dtest=dev/marquetry/s3/**/*Test", "-Dsurefire.failIfNoSpecifiedTests=false"]
        subprocess.run(command, cwd=os.environ["PROJECT"], check=True)


class Command(unittest.TestCase):
    def setUp(self):
        self.s3 = fs.S3FileSystem(
            access_key=ACCESS_KEY,
            secret_key=SECRET_KEY,
            endpoint_override=ENDPOINT,
            region="us-east-1",
            allow_bucket_creation=True,
        )
        self.bucket = self._testMethodName.replace("_", "-")[:40].strip("-")
        self.s3.create_dir(self.bucket)
        self.top = f"s3://{self.bucket}"

    def marquetry(self, *arguments):
        """Runs a job that must succeed in silence, and within the smallest memory limit."""
        command = [os.environ["MARQUETRY"], *arguments, "--quiet", "--memory", "256MB"]
        job = subprocess.run([sys.executable, "-c", PRINT_PEAK, *command], capture_output=True, text=True)
        self.assertEqual((job.returncode, job.stderr), (0, ""))
        peak = int(job.stdout.split()[-1]) * 1024
        print(f"{arguments[0]}: at most {peak / 1e6:.0f} MB resident")
        self.assertLessEqual(peak, 256_000_000)

    def keys(self):
        found = self.s3.get_file_info(fs.FileSelector(self.bucket, recursive=True))
        return [info.path for info in found if info.is_file]

    def test_a_thousand_partitions_are_sorted_back_unchanged(self):
        rows = range(110_000)
        table = pa.table({"id": rows, "text": [None if i % 7 == 0 else f"é {i}" for i in rows], "k": [i % 1100 for i in rows]})
        pq.write_table(table, f"{self.bucket}/in.parquet", filesystem=self.s3)

        self.marquetry("partition", f"{self.top}/in.parquet", "--by", "k", "-o", f"{self.top}/parts", "--verify")
        self.marquetry("sort", f"{self.top}/parts", "--by", "id", "-o", f"{self.top}/back.parquet")

        self.assertEqual(len(self.keys()), 1100 + 2)
        parts = ds.dataset(f"{self.bucket}/parts", filesystem=self.s3, partitioning="hive").to_table()
        self.assertEqual(parts.sort_by("id").cast(table.schema), table)
        self.assertEqual(pq.read_table(f"{self.bucket}/back.parquet", filesystem=self.s3), table)

    def test_a_file_as_large_as_the_memory_is_sorted(self):
        rows = 8_000_000
        table = pa.table({name: pc.random(rows, initializer=seed) for seed, name in enumerate("abcd")})
        pq.write_table(table, f"{self.bucket}/in.parquet", filesystem=self.s3, use_dictionary=False)
        total = pc.sum(table["b"]).as_py()

        self.marquetry("sort", f"{self.top}/in.parquet", "--by", "a", "-o", f"{self.top}/out.parquet")

        result = pq.read_table(f"{self.bucket}/out.parquet", filesystem=self.s3, columns=["a", "b"])
        self.assertTrue(pc.all(pc.less_equal(result["a"][:-1], result["a"][1:])).as_py())
        self.assertAlmostEqual(pc.sum(result["b"]).as_py(), total, places=3)

    def test_a_fault_is_one_line(self):
        job = subprocess.run([os.environ["MARQUETRY"], "head", "s3://no-such-bucket/data"], capture_output=True, text=True)
        self.assertEqual(job.returncode, 1)
        self.assertEqual(len(job.stderr.splitlines()), 1, job.stderr)
        self.assertIn("there is no bucket no-such-bucket", job.stderr)


if __name__ == "__main__":
    unittest.main()
