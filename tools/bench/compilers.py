"""Compile jobs, each compiler's command line for one, and what running it costs."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

HLSLC, UNVALIDATED, DXC, GLSLC = "hlslc", "hlslc -Vd", "dxc", "glslc -O"
GLSLC_STAGES = {"cs": "comp", "vs": "vert", "ps": "frag", "gs": "geom", "hs": "tesc", "ds": "tese"}
PAIRED_ROUNDS = 5  # for each round of a list of jobs, whose total evens out the noise of each


@dataclass
class Job:
    directory: Path
    file: str
    arguments: list[str]


@dataclass
class Cost:
    milliseconds: float
    mebibytes: float
    wall_milliseconds: float = 0


Runs = dict[str, list[Cost]]  # of one job: its cost in each round, for each compiler that accepts it
Command = tuple[Path, list[str]]  # a folder, and the words to run there


def paired_medians(rounds: list[list[Cost]]) -> list[Cost]:
    """Each column's time is the first column's median, times the median of its ratio to that column within a round.

    A shared machine's speed changes from second to second, so times from different rounds do not compare."""
    unit = median(costs[0].milliseconds for costs in rounds)
    return [Cost(unit * median(cost.milliseconds / costs[0].milliseconds for cost, costs in zip(column, rounds)),
                 median(cost.mebibytes for cost in column)) for column in zip(*rounds)]


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def read_jobs(text: str) -> list[Job]:
    """Reads JSON lines. A job's own -Vd is dropped, since validation is what tells two of the compilers apart."""
    rows = [json.loads(line) for line in text.splitlines() if line.strip()]
    return [Job(Path(row["directory"]).resolve(), row["file"], [word for word in row["args"] if word != "-Vd"])
            for row in rows]


def glslc_arguments(arguments: list[str]) -> list[str] | None:
    """Translates the flags that decide whether a shader compiles. Returns None for a stage that glslc lacks."""
    translated = ["-O", "-x", "hlsl", "-fauto-bind-uniforms"]
    for flag, value in zip(arguments, [*arguments[1:], ""]):
        if flag == "-T":
            if value[:2] not in GLSLC_STAGES:
                return None
            translated.append(f"-fshader-stage={GLSLC_STAGES[value[:2]]}")
        elif flag == "-E":
            translated.append(f"-fentry-point={value}")
        elif flag[:2] in ("-D", "-I"):
            translated.append(flag if flag[2:] else flag + value)
        elif flag.startswith("-fspv-target-env="):
            translated.append(flag.replace("-fspv-", "--"))
        elif flag == "-enable-16bit-types":
            translated.append("-fhlsl-16bit-types")
    return translated


class Compilers:
    def __init__(self, build: Path, scratch: Path, rounds: int) -> None:
        self.build, self.scratch, self.rounds = build, scratch, rounds
        self.programs = dict.fromkeys([HLSLC, UNVALIDATED], str(build / "hlslc"))
        self.programs |= {name: os.path.abspath(found) for name in (DXC, GLSLC)
                          if (found := shutil.which(name.split()[0]))}

    def command(self, name: str, job: Job, module: str = "") -> list[str] | None:
        output = str(self.scratch / (module or f"{name.replace(' ', '')}.spv"))
        if name != GLSLC:
            return [self.programs[name], "-spirv", *job.arguments, *name.split()[1:], job.file, "-Fo", output]
        arguments = glslc_arguments(job.arguments)
        return arguments and [self.programs[name], *arguments, job.file, "-o", output]

    def run(self, commands: list[Command]) -> list[Cost | None]:
        """Runs the commands one after another. Returns each one's cost, or None if it fails."""
        request = "".join(f"{word}\0" for folder, words in commands for word in [len(words), folder, *words])
        lines = subprocess.check_output([self.build / "hlslc-measure"], input=os.fsencode(request))
        return [Cost(microseconds / 1000, kibibytes / 1024, wall / 1000) if succeeded else None
                for succeeded, microseconds, kibibytes, wall in (map(int, row.split()) for row in lines.splitlines())]

    def commands(self, job: Job) -> dict[str, list[str]]:
        return {name: command for name in self.programs if (command := self.command(name, job))}

    def run_rounds(self, commands: list[list[str]], directory: Path) -> list[list[Cost | None]]:
        return [self.run([(directory, words) for words in commands]) for _ in range(PAIRED_ROUNDS * self.rounds)]

    def run_list(self, jobs: list[Job], runs: list[Runs]) -> None:
        """Adds a round, in which each compiler in turn builds the whole list. It drops the jobs that it fails."""
        for name in self.programs:
            emptied(self.scratch / "modules")
            live = [(job, costs) for job, costs in zip(jobs, runs) if name in costs]
            commands = [(job.directory, self.command(name, job, f"modules/{number}.spv") or [])
                        for number, (job, _) in enumerate(live)]
            for (_, costs), cost in zip(live, self.run(commands)):
                if cost:
                    costs[name].append(cost)
                else:
                    del costs[name]

    def measure_paired(self, job: Job) -> dict[str, Cost]:
        """The typical cost for each compiler that accepts a job whose figures stand alone."""
        commands = self.commands(job)
        rounds = self.run_rounds(list(commands.values()), job.directory)
        accepted = {name: index for index, name in enumerate(commands) if all(costs[index] for costs in rounds)}
        kept = [[cost for index in accepted.values() if (cost := costs[index])] for costs in rounds]
        return dict(zip(accepted, paired_medians(kept))) if accepted else {}

    def measure_growth(self, small: Job, large: Job) -> list[Cost] | None:
        """The typical cost of each. The small job runs ten times in a row, and so meets as much load as the large."""
        commands = [self.command(UNVALIDATED, job) or [] for job in [large, *[small] * 10]]
        rounds = [[cost for cost in costs if cost] for costs in self.run_rounds(commands, small.directory)]
        if any(len(costs) < len(commands) for costs in rounds):
            return None
        return paired_medians([[Cost(mean(cost.milliseconds for cost in shorts), shorts[0].mebibytes), long]
                               for long, *shorts in rounds])

    def count_instructions(self, job: Job) -> int:
        """With -Vd, and outside the kernel."""
        counts = self.scratch / "counts"
        subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}",
                        *(self.command(UNVALIDATED, job) or [])], cwd=job.directory, capture_output=True, check=True)
        return int(counts.read_text().rpartition("summary:")[2])

    def needs_optimizer(self, job: Job) -> bool:
        done = subprocess.run([*(self.command(UNVALIDATED, job) or []), "-ftime-report"], cwd=job.directory,
                              capture_output=True, text=True, errors="replace", check=True)
        if not (answer := re.search(r"spirv-opt ran: (yes|no)", done.stdout + done.stderr)):
            raise RuntimeError("-ftime-report does not say whether spirv-opt ran")
        return answer[1] == "yes"
