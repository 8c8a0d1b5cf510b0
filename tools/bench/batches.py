"""Whole builds: each project's jobs as one batch."""

import json
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from compilers import HLSLC, Command, Compilers, Job, emptied

VALIDATED, UNVALIDATED, ONE_THREAD, TWO_THREADS, REBUILD = "validated", "-Vd", "-j 1", "-j 2", "rebuild"
FLAGS: dict[str, list[str]] = {VALIDATED: [], UNVALIDATED: ["-Vd"], ONE_THREAD: ["-j", "1"], TWO_THREADS: ["-j", "2"]}

# The guard is for jobs that include the header twice, since the function lies outside the header's own.
UNUSED_FUNCTION = "\n#ifndef UNUSED_{0}\n#define UNUSED_{0}\nfloat unused_{0}(float x) {{ return x * {0}; }}\n#endif\n"


@dataclass
class Seconds:
    """Of all projects together, in each round."""
    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)


class Batches:
    def __init__(self, compilers: Compilers, jobs: list[Job], header: Path) -> None:
        """The project that has the header is also built again after an edit of it, in a copy."""
        self.compilers, self.header = compilers, header
        self.projects: dict[Path, list[Job]] = defaultdict(list)
        for job in jobs:
            self.projects[job.directory].append(job)
        self.edited = next((project for project in self.projects if (project / header).is_file()), None)
        self.seconds: dict[str, Seconds] = defaultdict(Seconds)

    def fresh_batch(self, project: Path, name: str) -> list[str]:
        """Returns the command of a batch that has neither outputs nor a state yet."""
        folder = emptied(self.compilers.scratch / name)
        lines = ([*job.arguments, job.file, "-Fo", str(folder / f"{number}.spv")]
                 for number, job in enumerate(self.projects[project]))
        (folder / "jobs.txt").write_text("".join(" ".join(json.dumps(word, ensure_ascii=False) for word in line) + "\n"
                                                 for line in lines), encoding="utf-8")
        return [self.compilers.programs[HLSLC], "--batch", str(folder / "jobs.txt")]

    def measure(self, kind: str, commands: list[Command]) -> None:
        costs = [cost for cost in self.compilers.run(commands) if cost]
        if len(costs) < len(commands):
            raise RuntimeError(f"a batch ({kind}) fails, though each of its jobs compiles")
        self.seconds[kind].cpu.append(sum(cost.milliseconds for cost in costs) / 1000)
        self.seconds[kind].wall.append(sum(cost.wall_milliseconds for cost in costs) / 1000)

    def add_function(self, copy: Path, number: int) -> None:
        with (copy / self.header).open("a") as file:
            file.write(UNUSED_FUNCTION.format(number))

    def measure_rebuild(self, project: Path) -> None:
        copy = emptied(self.compilers.scratch / "copy")
        shutil.copytree(project, copy, dirs_exist_ok=True)
        command = self.fresh_batch(project, "rebuild")
        # A first edit shows that the header reaches every job, since DXC's time is that of all of them.
        subprocess.run(command, cwd=copy, capture_output=True, check=True)
        self.add_function(copy, 1)
        if b" 0 up to date" not in subprocess.run(command, cwd=copy, capture_output=True, check=True).stderr:
            raise RuntimeError(f"not every job of {project} includes {self.header}")
        self.add_function(copy, 2)
        self.measure(REBUILD, [(copy, command)])

    def run_round(self) -> None:
        for kind, flags in FLAGS.items():
            self.measure(kind, [(project, [*self.fresh_batch(project, f"batch{number}"), *flags])
                                for number, project in enumerate(self.projects)])
        if self.edited:
            self.measure_rebuild(self.edited)
