#!/usr/bin/env python3
"""Checks that batches write the modules, diagnostics and dependency files of single runs, byte for byte.

Each way of running gets its own copy of a project. In every round the copies get the same edit, the jobs get a new
order, and all that the ways have written is compared."""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

OUTPUTS = "outputs"
EDITED_FILES = 3  # in one round. The more jobs read a file, the likelier it is chosen
DIFFERENCES_SHOWN = 5

# Each may change what a header means, or what is reported about it.
EXTRA_FLAGS = ["-Zi", "-Zpr", "-O0", "-WX", "-no-warnings", "-Wno-conversion", "-HV 2018", "-enable-16bit-types",
               "-fvk-use-scalar-layout", "-fspv-target-env=vulkan1.2", "-fspv-debug=vulkan-with-source",
               "-D EDIT_CHOICE=1", "-D EDIT_CHOICE=2", "-D EDIT_UNREAD"]

Job = list[str]
Edit = Callable[[bytes, random.Random], bytes | None]  # gives a file's new text, or None to delete it


def addition(code: str) -> Edit:
    """Puts the code at the start or the end. It has a guard of its own, since it lies outside a header's."""
    def edit(text: bytes, chance: random.Random) -> bytes:
        block = f"\n#ifndef EDIT_@\n#define EDIT_@\n{code}\n#endif\n".replace("@", str(chance.getrandbits(32))).encode()
        text = text.removeprefix(b"\xef\xbb\xbf")
        return chance.choice([block + text, text + block])
    return edit


def other_digits(text: bytes, chance: random.Random) -> bytes:
    """Keeps the file's size."""
    return re.sub(rb"(?<=\d\.)\d", lambda _: b"%d" % chance.randrange(10), text)


# A round takes back the edit of the round before. The second item says whether jobs get extra flags.
ROUNDS: dict[str, tuple[Edit, bool]] = {
    "original": (lambda text, _: text, False),
    "function": (addition("float edit_@(float x) { return x * 2; }"), False),
    "warning": (addition("float2 edit_@(float4 x) { return x; }"), False),
    "error": (addition("float edit_@() { return edit_undeclared; }"), False),
    "digits": (other_digits, False),
    "deleted": (lambda text, _: None, False),
    "macros": (addition("#if EDIT_CHOICE == 1 || __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL\n"
                        "float2 edit_@(float4 x) { return x; }\n#elif defined(EDIT_CHOICE)\nfloat edit_@;\n#endif"),
               True),
}


class Difference(Exception):
    pass


@dataclass
class Outcome:
    failures: int
    printed: list[str]  # lines. Diagnostics go to files, so these come from refused flags or from a sanitizer


class Way:
    """One way to run a project's jobs, in a copy of its own."""

    def __init__(self, compiler: list[str], folder: Path) -> None:
        self.compiler, self.folder = compiler, folder

    def pause(self) -> None:
        """Until the next run, files may be edited."""

    def run(self, jobs: list[Job]) -> Outcome:
        raise NotImplementedError

    def close(self) -> None:
        pass

    def outputs(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / OUTPUTS).iterdir()}


class Singles(Way):
    def run_one(self, job: Job) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([*self.compiler, *job], cwd=self.folder, capture_output=True, errors="replace")
        if done.returncode not in (0, 1):
            raise Difference(f"status {done.returncode} from {shlex.join(job)}\n{done.stderr}")
        return done

    def run(self, jobs: list[Job]) -> Outcome:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = list(pool.map(self.run_one, jobs))
        return Outcome(sum(done.returncode for done in runs),
                       [line for done in runs for line in done.stderr.splitlines()])


class Batch(Way):
    """Keeps its state from round to round, so a job that it wrongly skips is a difference too."""

    def write_list(self, jobs: list[Job]) -> None:
        lines = (" ".join(json.dumps(word, ensure_ascii=False) for word in job) + "\n" for job in jobs)
        (self.folder / "jobs.txt").write_text("".join(lines), encoding="utf-8")

    def outcome(self, printed: str) -> Outcome:
        if not (summary := re.search(r"^\d+ compiled, \d+ up to date, (\d+) failed\n\Z", printed, re.MULTILINE)):
            raise Difference(f"{self.folder.name} did not end with its summary:\n{printed}")
        lines = printed[:summary.start()].splitlines()
        return Outcome(int(summary[1]), [line for line in lines if not re.match(r"jobs\.txt:\d+:1: note: ", line)])

    def run(self, jobs: list[Job]) -> Outcome:
        self.write_list(jobs)
        done = subprocess.run([*self.compiler, "--batch", "jobs.txt"], cwd=self.folder, stderr=subprocess.PIPE,
                              errors="replace")
        if done.returncode not in (0, 1):
            raise Difference(f"{self.folder.name} ended with status {done.returncode}:\n{done.stderr}")
        return self.outcome(done.stderr)


class Watch(Batch):
    """One process for all rounds. It is stopped during the edits, so that it sees them as one change."""

    process: subprocess.Popen[str] | None = None

    def pause(self) -> None:
        if self.process:
            self.process.send_signal(signal.SIGSTOP)
            os.waitpid(self.process.pid, os.WUNTRACED)

    def run(self, jobs: list[Job]) -> Outcome:
        self.write_list(jobs)
        self.process = self.process or subprocess.Popen([*self.compiler, "--watch", "--batch", "jobs.txt"],
                                                        cwd=self.folder, stderr=subprocess.PIPE, errors="replace")
        self.process.send_signal(signal.SIGCONT)
        printed = ""
        for line in self.process.stderr or []:
            if line.endswith("; watching for changes\n"):
                return self.outcome(printed)
            printed += line
        raise Difference(f"{self.folder.name} ended with status {self.process.wait()}:\n{printed}")

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()


def file_uses(outputs: dict[str, bytes]) -> Counter[str]:
    """How many jobs read each file of the project, by their dependency files."""
    rules = (outputs[name].decode() for name in sorted(outputs) if name.endswith(".d"))
    paths = (os.path.normpath(path) for rule in rules for path in shlex.split(rule.replace("\\\n", ""))[1:])
    return Counter(path for path in paths if not os.path.isabs(path) and not path.startswith(".."))


def put(files: dict[str, bytes | None], ways: list[Way]) -> None:
    for way in ways:
        for name, text in files.items():
            if text is None:
                (way.folder / name).unlink()
            else:
                (way.folder / name).write_bytes(text)


def compare(ways: list[Way], jobs: list[Job], chance: random.Random) -> int:
    """Runs the jobs in every way, of which the first is right. Returns how many of them fail."""
    right = ways[0].run(jobs)
    expected = ways[0].outputs()
    for way in ways[1:]:
        outcome = way.run(chance.sample(jobs, len(jobs)))
        found = way.outputs()
        wrong = sorted(name for name in expected.keys() | found.keys() if expected.get(name) != found.get(name))
        if wrong or outcome.failures != right.failures or set(outcome.printed) != set(right.printed):
            lines = [f"{way.folder.name} has {outcome.failures} failures, single runs have {right.failures}, and "
                     f"{len(wrong)} files differ.",
                     *(f"{name}: {shlex.join(jobs[int(Path(name).stem)])}" for name in wrong[:DIFFERENCES_SHOWN]),
                     *(f"Only the batch prints: {line}" for line in outcome.printed if line not in right.printed),
                     *(f"Only single runs print: {line}" for line in right.printed if line not in outcome.printed)]
            raise Difference("\n".join(lines))
    return right.failures


def run_rounds(project: Path, jobs: list[Job], ways: list[Way], options: argparse.Namespace) -> None:
    uses: Counter[str] = Counter()
    originals: dict[str, bytes] = {}
    for name in ["original", *options.edits]:
        edit, varies_flags = ROUNDS[name]
        chance = random.Random(f"{options.seed} {name}")
        paths = chance.choices(list(uses), list(uses.values()), k=EDITED_FILES) if uses else []
        chosen = {path: (project / path).read_bytes() for path in paths}
        for way in ways:
            way.pause()
        put(originals | {path: edit(text, chance) for path, text in chosen.items()}, ways)
        originals = chosen
        varied = [job + " ".join(chance.sample(EXTRA_FLAGS, chance.randrange(3))).split() for job in jobs]
        print(f"  {name}", *(Path(path).name for path in chosen), end=": ", flush=True)
        failures = compare(ways, varied if varies_flags else jobs, chance)
        print(f"the same, with {failures} failures")
        if name == "original":
            if failures == len(jobs):
                raise Difference("no job compiles")
            uses = file_uses(ways[0].outputs())


def check_project(project: Path, jobs: list[Job], scratch: Path, options: argparse.Namespace) -> None:
    ways = [Singles(options.reference or options.compiler, scratch / "singles"),
            Batch([*options.compiler, "-j", "1"], scratch / "one-thread"),
            Batch([*options.compiler, "-j", options.threads], scratch / "threads"),
            Watch([*options.compiler, "-j", options.threads], scratch / "watch")]
    for way in ways:
        shutil.copytree(project, way.folder)
        (way.folder / OUTPUTS).mkdir()
    try:
        run_rounds(project, jobs, ways, options)
    finally:
        for way in ways:
            way.close()


def read_projects(text: str, only: str) -> dict[Path, list[Job]]:
    projects: dict[Path, list[Job]] = defaultdict(list)
    for row in (json.loads(line) for line in text.splitlines() if line.strip()):
        if re.search(only, row["file"]):
            jobs = projects[Path(row["directory"])]
            stem = f"{OUTPUTS}/{len(jobs)}"
            jobs.append([*row["args"], row["file"], "-Fo", f"{stem}.spv", "-Fe", f"{stem}.log", "-MF", f"{stem}.d"])
    return projects


def command(text: str) -> list[str]:
    """The copies are other folders, so a program's path must not be relative."""
    return [os.path.abspath(word) if "/" in word and os.path.isfile(word) else word for word in shlex.split(text)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=command, help="hlslc, with any extra flags: 'build/hlslc -Vd'")
    parser.add_argument("list", type=argparse.FileType(encoding="utf-8"),
                        help='a file of jobs, or - for standard input: JSON lines with "directory", "file" and "args"')
    parser.add_argument("--reference", type=command, help="another build for the single runs, such as a faster one")
    parser.add_argument("--only", default="", metavar="REGEX", help="keep the jobs whose file's path matches")
    parser.add_argument("--edits", nargs="*", choices=list(ROUNDS)[1:], default=list(ROUNDS)[1:],
                        help="the rounds that follow the first (all)")
    parser.add_argument("--threads", default="4", help="of the batches that have several (4)")
    parser.add_argument("--seed", default="1", help="of the order, the edits and the extra flags (1)")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    projects = read_projects(options.list.read(), options.only)
    if not projects:
        sys.exit("There are no jobs.")
    for project, jobs in projects.items():
        print(f"{project}, {len(jobs)} jobs")
        scratch = Path(tempfile.mkdtemp(prefix="same-batches-"))
        try:
            check_project(project, jobs, scratch, options)
        except Difference as difference:
            sys.exit(f"{difference}\nThe copies are kept in {scratch}.")
        shutil.rmtree(scratch)
    print(f"Batches are the same as single runs on {sum(map(len, projects.values()))} jobs.")


if __name__ == "__main__":
    main()
