"""The release archive on a bare Java runtime, a clone from a git URL, and the library as a user's project meets it."""

import os
import pty
import re
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.parquet as pq

PROJECT = Path(os.environ["PROJECT"])
SCRATCH = Path(os.environ["SCRATCH"]).resolve()
JDK = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac")).resolve().parents[1])
(ARCHIVE,) = PROJECT.glob("marquetry-cli/target/marquetry-*.tar.gz")
VERSION = ARCHIVE.name.removeprefix("marquetry-").removesuffix(".tar.gz")
HOME = SCRATCH / "my programs" / f"marquetry-{VERSION}"
SAMPLE = HOME / "samples/lineitem.parquet"
RUNTIME = SCRATCH / "java runtime"
# Beside this Python are the programs that .ci/run installs.
os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)
LIBRARIES = {"core": "dev.marquetry"} | {name: f"dev.marquetry.{name}" for name in ["arrow", "s3", "hadoop", "spark"]}
AUTOMATIC = ["hadoop", "spark"]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def library(name, classifier=""):
    return PROJECT / f"marquetry-{name}/target/marquetry-{name}-{VERSION}{classifier}.jar"


@contextmanager
def minio():
    """Runs an S3 server with one bucket, and gives the environment of its clients."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (SCRATCH / "minio/bucket").mkdir(parents=True)
    user, password = "check", "check-password"
    settings = {"MINIO_ROOT_USER": user, "MINIO_ROOT_PASSWORD": password, "MINIO_UPDATE": "off", "MINIO_BROWSER": "off"}
    command = [os.environ["MINIO"], "server", "--address", f"127.0.0.1:{port}", SCRATCH / "minio"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=settings | {"HOME": str(SCRATCH), "PATH": os.defpath}, **output) as server:
        try:
            assert any(b"API:" in line for line in server.stdout), "MinIO did not start"
            yield {
                "PATH": os.defpath,
                "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
                "AWS_ACCESS_KEY_ID": user,
                "AWS_SECRET_ACCESS_KEY": password,
                "AWS_REGION": "us-east-1",
                "AWS_EC2_METADATA_DISABLED": "true",
                "AWS_CONFIG_FILE": os.devnull,
            }
        finally:
            server.kill()


def setUpModule():
    HOME.parent.mkdir()
    call("tar", "xzf", ARCHIVE, "-C", HOME.parent)
    call("chmod", "-R", "a-w", HOME)
    unittest.addModuleCleanup(call, "chmod", "-R", "u+w", HOME)
    call(JDK / "bin/jlink", "--add-modules", "java.se,jdk.unsupported,jdk.management,jdk.net", "--output", RUNTIME)
    assert not (RUNTIME / "bin/javac").exists() and not (RUNTIME / "bin/jar").exists()


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))

    def assert_sorted(self, path):
        self.assertEqual(pq.read_table(path), pq.read_table(SAMPLE).sort_by("l_shipdate"))


class Archive(Case):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / ".cache/marquetry/launcher"
        self.environment = {"PATH": os.defpath, "HOME": str(self.folder), "JAVA_HOME": str(RUNTIME)}
        self.launcher = self.folder / "marquetry"
        (self.folder / "tools").symlink_to(HOME / "bin")
        self.launcher.symlink_to("tools/marquetry")

    def start(self, *arguments, stdin=subprocess.DEVNULL, **environment):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([self.launcher, *arguments], env=self.environment | environment, cwd=self.folder, **pipes)

    def sort(self, *options, source=SAMPLE, output="sorted.parquet", **settings):
        arguments = [source, "--by", "l_shipdate", "-o", output, "--if-exists=replace", "--quiet", *options]
        return self.start("sort", *arguments, **settings)

    def succeed(self, job):
        self.assertEqual((job.communicate()[0], job.returncode), (b"", 0))

    def entries(self):
        return sorted(self.cache.iterdir())

    def test_first_runs_at_once_make_one_private_cache_and_leave_the_installation_alone(self):
        installed = sorted(HOME.rglob("*"))
        for number, job in enumerate([self.sort(output=f"{number}.parquet") for number in range(3)]):
            self.succeed(job)
            self.assert_sorted(self.folder / f"{number}.parquet")
        (entry,) = self.entries()
        self.assertEqual([folder.stat().st_mode & 0o777 for folder in (self.cache, entry)], [0o700, 0o700])
        self.assertEqual(sorted(HOME.rglob("*")), installed)

        # With these options a run fails unless it uses both the class archive and the unpacked codecs.
        strict = "-Xshare:on -Djava.io.tmpdir=/proc"
        for codec in ["snappy", "zstd"]:
            self.succeed(self.sort("--compression", codec, MARQUETRY_JAVA_OPTS=strict))
        self.assertEqual(self.entries(), [entry])

        # Java is upgraded in place, after a first run was killed.
        os.utime(RUNTIME / "lib/modules", (1e9, 1e9))
        (self.cache / "claim").mkdir()
        os.utime(self.cache / "claim", (1e9, 1e9))
        self.succeed(self.sort(MARQUETRY_JAVA_OPTS=strict))
        (renewed,) = self.entries()
        self.assertNotEqual(renewed, entry)

    def test_works_with_no_cache(self):
        for codec, settings in [("zstd", {"XDG_CACHE_HOME": "/dev/null"}), ("lz4", {"HOME": ""})]:
            self.succeed(self.sort("--compression", codec, **settings))
            self.assert_sorted(self.folder / "sorted.parquet")
        self.assertFalse(self.cache.exists())

    def test_a_first_run_keeps_standard_input_and_the_memory_limit(self):
        table = pq.read_table(SAMPLE)
        job = self.sort("--memory=256MB", source="-", stdin=subprocess.PIPE)
        with job.stdin, pa.ipc.new_stream(job.stdin, table.schema) as stream:
            stream.write_table(table)
        with job.stdout:
            self.assertEqual(job.stdout.read(), b"")
        _, job.returncode, usage = os.wait4(job.pid, 0)
        self.assertEqual(job.returncode, 0)
        self.assertLess(usage.ru_maxrss * 1024, 256e6)
        self.assert_sorted(self.folder / "sorted.parquet")

    def java_arguments(self, *arguments, version=25, **environment):
        """What the launcher gives to a stand-in for Java."""
        java = self.folder / "java"
        self.script(java / "bin/java", 'printf "%s\\n" "$@"')
        (java / "release").write_text(f'JAVA_VERSION="{version}"\n')
        job = self.start(*arguments, "--memory=256MB", JAVA_HOME=str(java), XDG_CACHE_HOME="/dev/null", **environment)
        return job.communicate()[0].decode()

    def script(self, path, line):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)

    def test_only_remote_locations_bring_their_libraries_and_memory(self):
        self.script(self.folder / "hadoop/bin/hadoop", "echo '/hadoop conf:/hadoop/lib/*'")
        (self.folder / "local.txt").write_text(f"{SAMPLE}\n")
        (self.folder / "s3.txt").write_text(f"{SAMPLE}\r\n s3://bucket/a.parquet\r\n")
        (self.folder / "hdfs.txt").write_text("s3://bucket/a.parquet\nhdfs:///b.parquet")
        heaps = {}
        for arguments, s3, hadoop in [
            ([SAMPLE, "--where", "url = 'hdfs://a'"], False, False),
            (["@local.txt"], False, False),
            (["-"], False, False),
            (["@s3.txt"], True, False),
            ([SAMPLE, "--output=S3://bucket/out"], True, False),
            ([SAMPLE, "-os3://bucket/out"], True, False),
            (["@hdfs.txt"], True, True),
            (["@/dev/stdin"], True, True),
            (["@s3://bucket/list.txt"], True, True),
        ]:
            with self.subTest(arguments):
                given = self.java_arguments("sort", *arguments, HADOOP_HOME=str(self.folder / "hadoop"))
                self.assertEqual(("lib/extras/*" in given, ":/hadoop conf:/hadoop/lib/*\n" in given), (s3, hadoop))
                heaps[s3 + hadoop] = int(re.search(r"-Xmx(\d+)", given)[1])
        self.assertGreater(heaps[0], heaps[1])
        self.assertGreater(heaps[1], heaps[2])

    def test_only_input_known_to_be_small_goes_without_the_optimising_compiler(self):
        with open(self.folder / "large.parquet", "wb") as large:
            os.posix_fallocate(large.fileno(), 0, 1 << 29)
        for arguments, small in [
            ([SAMPLE], True),
            ([SAMPLE, "large.parquet"], False),
            ([SAMPLE, "-"], False),
            ([SAMPLE, "s3://bucket/a.parquet"], False),
        ]:
            with self.subTest(arguments):
                self.assertEqual("TieredStopAtLevel=1" in self.java_arguments("sort", *arguments), small)

    def test_only_hadoop_may_have_an_older_java(self):
        self.assertIn("too old", self.java_arguments("inspect", SAMPLE, version=21))
        self.assertIn("dev.marquetry.cli.Main", self.java_arguments("inspect", "hdfs:///a", version=17))
        self.assertIn("too old", self.java_arguments("inspect", "hdfs:///a", version=11))

    def test_says_what_is_missing(self):
        self.assertIn(b"install a Java runtime 25", self.start("--version", JAVA_HOME="/dev/null").communicate()[0])
        job = self.start("inspect", "hdfs://127.0.0.1:1/a.parquet", XDG_CACHE_HOME="/dev/null")
        self.assertRegex(job.communicate()[0], rb"\Amarquetry: .*HADOOP_HOME.*\n\Z")


class Pages(Case):
    def test_bash_completes(self):
        script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _marquetry; echo "${COMPREPLY[*]}"'
        for words, expected in [
            (["so"], "sort"),
            (["partition", "--sort"], "--sort-by"),
            (["head", "--sort"], ""),
            (["sort", "--compression", "z"], "zstd"),
            (["sort", "--encodings", "="], "portable compact"),
            (["sort", "--if-exists", "=", "re"], "replace-partitions replace"),
            (["sort", "a file"], ""),
        ]:
            completion = HOME / "share/bash-completion/completions/marquetry"
            self.assertEqual(call("bash", "-c", script, completion, "marquetry", *words).strip(), expected)

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_completes(self):
        (self.folder / "events.parquet").touch()
        (self.folder / ".zshrc").write_text(
            f'fpath=("{HOME}/share/zsh/site-functions" $fpath); autoload compinit; compinit -u -D\n'
            'marquetry() { echo "<$*>" }; PS1=ready\n'
        )
        screen, terminal = pty.openpty()
        environment = os.environ | {"ZDOTDIR": str(self.folder), "TERM": "xterm"}
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        with subprocess.Popen(["zsh", "-d", "-i"], cwd=self.folder, env=environment, start_new_session=True, **streams) as zsh:
            try:
                for prompt, keys in [
                    (b"ready", b"marquetry par\tev\t--keep\t--compr\tz\t-o ev\t\n"),
                    (b"<partition events.parquet --keep-keys --compression=zstd -o events.parquet>", b""),
                ]:
                    shown = b""
                    while prompt not in shown:
                        self.assertTrue(select.select([screen], [], [], 60)[0], shown)
                        shown += os.read(screen, 4096)
                    os.write(screen, keys)
            finally:
                zsh.kill()

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_renders_without_warnings(self):
        page = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", HOME / "share/man/man1/marquetry.1"]
        done = subprocess.run(page, capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        self.assertIn("marquetry sort INPUT... --by KEYS -o OUTPUT", done.stdout)
        self.assertEqual(done.stdout.count("--memory SIZE"), 1)

    def test_the_notices_name_every_jar_and_hadoop_is_not_among_them(self):
        notices = (HOME / "THIRD-PARTY.txt").read_text()
        named = {f"{name}-{version}.jar" for name, version in re.findall(r"\([\w.-]+:([\w.-]+):(\S+) - ", notices)}
        jars = [jar.name for jar in HOME.glob("lib/**/*.jar") if not jar.name.startswith("marquetry")]
        self.assertEqual(sorted(jars), sorted(named))
        self.assertNotIn("org.apache.hadoop", notices)


class Library(Case):
    def test_jars_come_with_sources_and_the_javadoc_of_the_api(self):
        for name, package in LIBRARIES.items():
            folder = package.replace(".", "/")
            with ZipFile(library(name, "-sources")) as sources, ZipFile(library(name, "-javadoc")) as javadoc:
                self.assertIn(f"{folder}/package-info.java", sources.namelist())
                self.assertEqual(javadoc.read("element-list").decode().split(), [package])

    def test_modules_export_only_their_api(self):
        for name, module in LIBRARIES.items():
            description = call(JDK / "bin/jar", "--describe-module", "--file", library(name))
            self.assertRegex(description, rf"(?m)^{module}@")
            exported = [] if name in AUTOMATIC else [module]
            self.assertEqual(re.findall(r"(?m)^(?:exports|opens) (\S+)", description), exported)
            for friends in re.findall(r"(?m)^qualified \w+ \S+ to (.*)", description):
                self.assertLessEqual(set(friends.split()), set(LIBRARIES.values()))

    def test_the_core_exports_to_each_module_what_it_uses(self):
        description = call(JDK / "bin/jar", "--describe-module", "--file", library("core"))
        for name in ["arrow", "s3", "hadoop"]:
            uses = call(JDK / "bin/jdeps", PROJECT / f"marquetry-{name}/target/classes")
            used = set(re.findall(r"-> (dev\.marquetry\.internal\S*)", uses))
            given = set(re.findall(rf"qualified exports (\S+) to .*{LIBRARIES[name]}", description))
            self.assertEqual(sorted(given), sorted(used), f"the exports to {name} in the core's module-info.java")

    def test_every_codec_and_s3_work_on_the_module_path(self):
        command = [jar for jar in HOME.glob("lib/*.jar") if re.match(r"marquetry\.|picocli|gson|progress|jline", jar.name)]
        modules = [jar for jar in HOME.glob("lib/**/*.jar") if jar not in command and "marquetry-arrow" not in jar.name]
        paths = ["-cp", os.pathsep.join(map(str, command)), "-p", os.pathsep.join(map(str, modules))]
        java = [JDK / "bin/java", "-XX:TieredStopAtLevel=1", *paths, "--add-modules=dev.marquetry", "dev.marquetry.cli.Main"]
        table = pq.read_table(SAMPLE)
        for number, codec in enumerate(["brotli", "gzip", "lz4", "snappy", "zstd"]):
            pq.write_table(table.slice(number * 2000, 2000), self.folder / f"{number}.parquet", compression=codec)
        remote = "s3://bucket/modules.parquet"
        # Leaving a column out has the footer's Arrow schema rewritten.
        options = ["--columns=!l_tax", "--bloom-filter=l_comment", "--verify"]
        with minio() as environment:
            call(*java, "sort", self.folder, "--by=l_shipdate", *options, "-o", remote, env=environment)
            # The archive reads it back, on the bare runtime.
            environment |= {"JAVA_HOME": str(RUNTIME), "XDG_CACHE_HOME": "/dev/null"}
            call(HOME / "bin/marquetry", "compact", remote, "-o", self.folder / "back.parquet", env=environment)
        self.assertEqual(pq.read_table(self.folder / "back.parquet"), table.sort_by("l_shipdate").drop_columns("l_tax"))


class Clone(Case):
    def test_a_clone_from_a_url_sorts_and_installs_a_library_that_the_example_runs_on(self):
        clone = self.folder / "clone"
        call("git", "clone", "-q", PROJECT.resolve().as_uri(), clone)
        call("./marquetry", "sort", "samples/lineitem.parquet", "--by", "l_shipdate", "-o", "sorted.parquet", cwd=clone)
        self.assert_sorted(clone / "sorted.parquet")
        self.assertFalse((clone / "marquetry-spark/target").exists())

        # A repository that shares the user's downloads, but keeps what is installed to itself.
        repository = self.folder / "repository"
        repository.mkdir()
        for group in Path.home().glob(".m2/repository/*"):
            if group.name != "dev":
                (repository / group.name).symlink_to(group)
        maven = ["mvn", "-B", "-q", f"-Dmaven.repo.local={repository}"]
        call(*maven, "-Dquick", "-Dmaven.test.skip", "-pl", "marquetry-core", "-am", "install", cwd=clone)
        printed = call(*maven, "-f", "examples", "compile", "exec:exec", cwd=clone)
        self.assertIn("FR: 25000 orders for 12500000", printed)
        orders = pq.read_table(clone / "examples/target/data/by-country")
        self.assertEqual(orders.num_rows, 100_000)


unittest.main()
