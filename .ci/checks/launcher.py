"""What the launcher promises: the memory limit, signals, the terminal, locales, and safe rebuilds."""

import os
import pty
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

LAUNCHER = Path(os.environ["MARQUETRY"])
CHECKOUT = LAUNCHER.parent
SAMPLE = CHECKOUT / "samples/lineitem.parquet"


def run(*arguments, **environment):
    return subprocess.run([LAUNCHER, *arguments], env=os.environ | environment, capture_output=True, text=True)


def shell(script, *arguments):
    """Runs a script that uses the launcher's functions, and returns what it prints."""
    source = CHECKOUT / "marquetry-cli/src/main/sh/memory.sh"
    return subprocess.check_output(["sh", "-euc", '. "$0"; ' + script, source, *arguments], text=True).strip()


class Launcher(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))
        self.output = self.folder / "out/sorted.parquet"
        self.output.parent.mkdir()

    def start_long_sort(self, *options, **popen):
        """Starts a sort of 5 million rows, and returns once it has begun to stage its output."""
        inputs = self.folder / "in"
        inputs.mkdir()
        shutil.copy(SAMPLE, inputs / "0.parquet")
        for number in range(1, 500):
            os.link(inputs / "0.parquet", inputs / f"{number}.parquet")
        command = [LAUNCHER, "sort", *inputs.iterdir(), "--by", "l_comment", "-o", self.output, *options]
        job = subprocess.Popen(command, **popen)
        self.addCleanup(job.kill)
        while not any(self.output.parent.iterdir()):
            self.assertIsNone(job.poll())
            time.sleep(0.01)
        return job

    def test_reads_sizes_as_the_command_does(self):
        table = CHECKOUT / "marquetry-core/src/test/resources/dev/marquetry/sizes.csv"
        for line in table.read_text().splitlines()[1:]:
            size, expected = line.split(",")
            self.assertEqual(shell('parse_size "$1"; echo $bytes', size), expected)

    def test_finds_the_memory_option_in_either_spelling(self):
        for arguments in (["--memory", "300MB"], ["--memory=300MB"], ["--memory=300MB", "--", "--memory=1GB"]):
            self.assertEqual(shell('size_heap "$@"; echo $memory', "sort", *arguments), "300000000")

    def test_leaves_bad_sizes_for_the_command_to_refuse(self):
        for size in ["255MB", "0", "", "lots", "1.2.3g", "-1g", "9" * 30, "a[$(echo 1)]"]:
            with self.subTest(size):
                refused = run("compact", SAMPLE, "-o", self.output, f"--memory={size}")
                self.assertRegex(refused.stderr, r"\Amarquetry: --memory: .*\n\Z")
                self.assertEqual(refused.returncode, 2)

    def test_takes_the_lowest_limit_of_nested_control_groups(self):
        for group, limit in [("", "max"), ("pod", "700"), ("pod/job", "9223372036854771712")]:
            (self.folder / group).mkdir(exist_ok=True)
            (self.folder / group / "memory.max").write_text(limit + "\n")
        script = 'available=1000; heed_control_group "$1" "$2" memory.max; echo $available'
        self.assertEqual(shell(script, self.folder, "/pod/job"), "700")
        self.assertEqual(shell(script, self.folder, "/other"), "1000")

    def test_holds_the_smallest_memory_limit(self):
        job = self.start_long_sort("--memory", "256MB", "--threads", "8", "--quiet")
        _, status, usage = os.wait4(job.pid, 0)
        job.returncode = status
        self.assertEqual(status, 0)
        self.assertLess(usage.ru_maxrss * 1024, 256e6)

    def test_ctrl_c_cleans_up(self):
        job = self.start_long_sort(
            stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        job.send_signal(signal.SIGINT)
        self.assertRegex(job.communicate()[1], r"\Amarquetry: interrupted by Ctrl-C.*\n\Z")
        self.assertEqual(job.returncode, 1)
        self.assertEqual(list(self.output.parent.iterdir()), [])

    def test_draws_a_bar_when_only_standard_error_is_a_terminal(self):
        screen, terminal = pty.openpty()
        environment = os.environ | {"TERM": "xterm"}
        job = self.start_long_sort("--threads", "1", stderr=terminal, stdout=subprocess.DEVNULL, env=environment)
        shown = b""
        while b"Sorted" not in shown and b"marquetry:" not in shown:
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"(?s)write +\d+% .* rows/s.*\r\x1b\[KSorted")
        self.assertEqual(job.wait(), 0)

    def test_names_any_file_under_an_ascii_or_missing_locale(self):
        for locale in ["C", "xx_XX.UTF-8"]:
            output = self.folder / f"été {locale}.parquet"
            self.assertIn(output.name, run("compact", SAMPLE, "-o", output, LC_ALL=locale).stderr)
            self.assertTrue(output.exists())

    def test_every_codec_is_silent_on_every_jdk_and_needs_no_temporary_file(self):
        releases = {release.resolve() for release in Path("/usr/lib/jvm").glob("*/release")}
        homes = [str(file.parent) for file in releases if re.search(r'_VERSION="(2[5-9]|[3-9]\d)', file.read_text())]
        temporary = self.folder / "tmp"
        temporary.mkdir()
        os.utime(temporary, (0, 0))
        options = f"-Xshare:on -Djava.io.tmpdir={temporary}"
        for home in homes or [""]:
            for codec in ["snappy", "zstd", "lz4"]:
                with self.subTest(home=home, codec=codec):
                    arguments = ["compact", SAMPLE, "-o", self.output, "--compression", codec, "--if-exists=replace"]
                    done = run(*arguments, "--quiet", JAVA_HOME=home, MARQUETRY_JAVA_OPTS=options)
                    self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
                    self.assertEqual(temporary.stat().st_mtime, 0)

    def test_says_what_to_install(self):
        self.assertIn("install a JDK 25", run("--version", JAVA_HOME="", PATH=str(self.folder)).stderr)
        (self.folder / "bin").mkdir()
        (self.folder / "bin/java").touch(0o755)
        (self.folder / "release").write_text('JAVA_VERSION="21.0.2"\n')
        self.assertIn("too old", run("--version", JAVA_HOME=str(self.folder)).stderr)

    def test_a_running_job_outlives_rebuilds(self):
        job = self.start_long_sort("--compression", "lz4", "--json", "--quiet", stdout=subprocess.PIPE)
        job.send_signal(signal.SIGSTOP)
        for source in ["pom.xml", "marquetry-core/src/main"]:
            (CHECKOUT / source).touch()
            self.assertEqual(run("--version").stderr, "Building Marquetry\n")
        self.assertEqual(run("--version").stderr, "")
        job.send_signal(signal.SIGCONT)
        self.assertIn(b'"rows":5000000', job.communicate()[0])


unittest.main()
