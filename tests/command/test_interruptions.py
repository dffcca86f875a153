"""In every mode, a full disk, a locked directory, a signal or a rival run damages no output."""

import contextlib
import fcntl
import itertools
import os
import re
import shutil
import signal
import subprocess
import unittest

from project_support import ProjectTest
from support import JOB_FAILED, TEXBAKE, limit_file_size, get_unprivileged_settings

KEYS = [f"k{number}" for number in range(8)]
ATLAS = ["--atlas", "--format=json,fnt", "--max-size=64", "-o", "out/a.png"]
MODES = {
    "texture": ["Hello", "-o", "out/a.png", "--metrics=out/a.json"],
    "atlas": ATLAS,
    "shaped": [*ATLAS, "--strings=t.csv"],
    "labels": ["--strings=t.csv", "-o", "out"],
    "sheets": ["--strings=t.csv", "--sheet", "--max-size=128", "-o", "out"],
    "project": None,
}
OLD, NEW, RIVAL = 16, 18, 20  # font sizes, so that every file differs

needs_linux = unittest.skipUnless(hasattr(fcntl, "F_NOTIFY"), "needs Linux's directory notices")


def stop_at(directories):
    """Has the kernel stop this process whenever a name comes or goes in one of the directories."""
    for directory in directories:
        descriptor = os.open(directory, os.O_RDONLY)
        os.set_inheritable(descriptor, True)
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGSTOP)
        changes = fcntl.DN_CREATE | fcntl.DN_DELETE | fcntl.DN_MULTISHOT
        fcntl.fcntl(descriptor, fcntl.F_NOTIFY, changes)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it


def is_index(name):
    return not name.endswith(".png")


class Interruptions(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("t.csv", "key,en,de\n" + "".join(f"{k},{k} quiz,{k} Typ\n" for k in KEYS))

    def arguments(self, mode, size):
        if MODES[mode]:
            return [*MODES[mode], f"--size={size}", "--quiet"]
        job = {"name": "a", "atlas": True, "max-size": 64, "size": size, "output": "out/a.png"}
        self.project(job, path=f"{size}.json")
        return [f"--project={size}.json", "--force", "--quiet"]

    def outputs(self):
        return {name: data for name, data in self.files().items() if ".texbake" not in name}

    def bake_clean(self, mode, size):
        shutil.rmtree(self.directory / "out", ignore_errors=True)
        (self.directory / "out").mkdir()
        self.assert_succeeds(*self.arguments(mode, size))
        return self.outputs()

    def start(self, mode, size, **settings):
        command = [TEXBAKE, *self.arguments(mode, size)]
        process = subprocess.Popen(command, cwd=self.directory, **settings)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def assert_undamaged(self, found, *runs):
        """Each file is whole, and each index has beside it the files of its own run."""
        for name, data in found.items():
            owners = [run for run in runs if run.get(name) == data]
            self.assertTrue(owners, f"{name} is from no run")
            if is_index(name):
                named = re.findall(r'"([\w/]+\.(?:png|json))"', data.decode()) or ["a.png"]
                self.assertTrue(
                    any(all(found.get(n) == run[n] for n in named if n in run) for run in owners),
                    f"{name} names a file that is missing, or is another run's",
                )

    def test_a_full_disk(self):
        for mode in MODES:
            sizes = sorted(map(len, self.bake_clean(mode, NEW).values()))
            old = self.bake_clean(mode, OLD)
            for size_limit in 0, sizes[len(sizes) // 2] - 1, sizes[-1] - 1:
                with self.subTest(mode=mode, size_limit=size_limit):
                    arguments = self.arguments(mode, NEW)
                    result = self.run_command(*arguments, process=limit_file_size(size_limit))
                    self.assertEqual(result.returncode, JOB_FAILED)
                    self.assertRegex(result.stderr, "cannot write .+ too large")
                    self.assertEqual(self.outputs(), old)
                    self.assertEqual(self.list_temporary_files(), [])

    def test_a_read_only_directory(self):
        for mode in MODES:
            with self.subTest(mode=mode):
                old = self.bake_clean(mode, OLD)
                arguments = self.arguments(mode, NEW)
                (self.directory / "out").chmod(0o555)
                result = self.run_command(*arguments, process=get_unprivileged_settings())
                (self.directory / "out").chmod(0o755)
                self.assertEqual(result.returncode, JOB_FAILED)
                self.assertRegex(result.stderr, "out.*Permission denied")
                self.assertEqual(self.outputs(), old)
                self.assertEqual(self.list_temporary_files(), [])

    def steps(self, mode, size):
        """Runs the command, and yields it, stopped, after each change to a directory of outputs."""
        directories = [
            self.directory / "out",
            *(p for p in self.directory.glob("out/*") if p.is_dir()),
        ]
        process = self.start(mode, size, preexec_fn=lambda: stop_at(directories), close_fds=False)
        events = os.WSTOPPED | os.WEXITED | os.WNOWAIT
        while process.returncode is None:
            if os.waitid(os.P_PID, process.pid, events).si_code != os.CLD_STOPPED:
                self.assertIn(process.wait(), (0, -signal.SIGINT))
            else:
                yield process
                process.send_signal(signal.SIGCONT)

    def moments(self, mode):
        """A few steps, from the first to the last but one, with the old files back for each."""
        self.bake_clean(mode, OLD)
        count = sum(1 for _ in self.steps(mode, NEW))
        for moment in sorted({0, count // 2, count - 2}):
            self.bake_clean(mode, OLD)
            yield moment

    @needs_linux
    def test_a_kill_at_every_step(self):
        """A kill would leave just what a stopped run shows."""
        for mode in MODES:
            with self.subTest(mode=mode):
                new, old = self.bake_clean(mode, NEW), self.bake_clean(mode, OLD)
                seen = [self.outputs() for _ in self.steps(mode, NEW)]
                self.assertGreater(len(seen), len(new))
                for found in seen:
                    self.assert_undamaged(found, old, new)

    @needs_linux
    def test_the_next_run_clears_up_after_a_kill(self):
        for mode in MODES:
            new = self.bake_clean(mode, NEW)
            for moment in self.moments(mode):
                process = next(itertools.islice(self.steps(mode, NEW), moment, None))
                process.kill()
                process.wait()
                self.assert_succeeds(*self.arguments(mode, NEW))
                self.assertLessEqual(new.items(), self.outputs().items())
                self.assertEqual(self.list_temporary_files(), [])

    @needs_linux
    def test_ctrl_c_leaves_all_of_the_old_files_or_all_of_the_new(self):
        for mode in MODES:
            new, old = self.bake_clean(mode, NEW), self.bake_clean(mode, OLD)
            for moment in self.moments(mode):
                for step, process in enumerate(self.steps(mode, NEW)):
                    if step == moment:
                        process.send_signal(signal.SIGINT)
                found = self.outputs()
                self.assertTrue(found == old or new.items() <= found.items(), (mode, moment))

    @needs_linux
    def test_a_rival_that_starts_half_way(self):
        for mode in MODES:
            with self.subTest(mode=mode):
                runs = [self.bake_clean(mode, size) for size in (RIVAL, NEW, OLD)]
                rival = None
                for _ in self.steps(mode, NEW):
                    if not rival and self.outputs().items() & runs[1].items():
                        rival = self.start(mode, RIVAL)
                        with contextlib.suppress(subprocess.TimeoutExpired):
                            rival.wait(0.3)  # it gets as far as it may
                self.assertEqual(rival.wait(), 0)
                self.assertLessEqual(runs[0].items(), self.outputs().items())
                self.assertEqual(self.list_temporary_files(), [])

    def test_many_runs_at_once(self):
        for mode in MODES:
            with self.subTest(mode=mode):
                runs = [self.bake_clean(mode, size) for size in (RIVAL, NEW, OLD)]
                shutil.rmtree(self.directory / "out")
                processes = [self.start(mode, size) for size in (RIVAL, NEW, OLD)]
                self.assertEqual([process.wait() for process in processes], [0, 0, 0])
                found = self.outputs()
                self.assertTrue(any(run.items() <= found.items() for run in runs))
                self.assertEqual(self.list_temporary_files(), [])
