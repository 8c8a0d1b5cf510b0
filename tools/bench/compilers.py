"""Compile jobs, each compiler's command line for one, and what running it costs."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

HLSLC, UNVALIDATED, DXC, GLSLC = "hlslc", "hlslc -Vd", "dxc", "glslc -O"
GLSLC_STAGES = {"cs": "comp", "vs": "vert", "ps": "frag", "gs": "geom", "hs": "tesc", "ds": "tese"}


@dataclass
class Job:
    directory: Path
    file: str
    arguments: list[str]


@dataclass(order=True)
class Cost:
    milliseconds: float
    mebibytes: float


def read_jobs(text: str) -> list[Job]:
    """Reads JSON lines. A job's own -Vd is dropped, since validation is what tells two of the compilers apart."""
    rows = [json.loads(line) for line in text.splitlines() if line.strip()]
    return [Job(Path(row["directory"]), row["file"], [word for word in row["args"] if word != "-Vd"]) for row in rows]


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


def fresh_copy(program: Path, scratch: Path) -> str:
    """Copies a program, and DXC's library if it is near. How a file got into the page cache changes its speed."""
    folder = program.resolve().parent
    copies = scratch / f"{program.name}-copy" / folder.name
    libraries = [*folder.glob("libdxcompiler.*"), *folder.glob("../lib/libdxcompiler.*")] * (program.name == DXC)
    copies.mkdir(parents=True)
    for library in libraries:
        copy = copies / library.relative_to(folder)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(library, copy)
    return str(shutil.copy(program, copies / program.name))


class Compilers:
    def __init__(self, build: Path, scratch: Path, rounds: int) -> None:
        self.build, self.scratch, self.rounds = build, scratch, rounds
        self.programs = dict.fromkeys([HLSLC, UNVALIDATED], fresh_copy(build / "hlslc", scratch))
        self.programs |= {name: fresh_copy(Path(found), scratch) for name in (DXC, GLSLC)
                          if (found := shutil.which(name.split()[0]))}

    def command(self, name: str, job: Job) -> list[str] | None:
        output = str(self.scratch / f"{name.replace(' ', '')}.spv")
        if name != GLSLC:
            return [self.programs[name], "-spirv", *job.arguments, *name.split()[1:], job.file, "-Fo", output]
        arguments = glslc_arguments(job.arguments)
        return arguments and [self.programs[name], *arguments, job.file, "-o", output]

    def run(self, commands: list[list[str]], directory: Path, rounds: int) -> list[Cost | None]:
        """Each command's least cost, or None if it fails. They take turns, so that other load falls on all alike."""
        words = [word for command in commands for word in [";", *command]][1:]
        lines = subprocess.check_output([self.build / "hlslc-measure", str(rounds), *words], cwd=directory)
        return [Cost(microseconds / 1000, kibibytes / 1024) if succeeded else None
                for succeeded, microseconds, kibibytes in (map(int, line.split()) for line in lines.splitlines())]

    def measure(self, job: Job) -> dict[str, Cost]:
        """The cost for each compiler that accepts the job."""
        commands = {name: command for name in self.programs if (command := self.command(name, job))}
        costs = self.run(list(commands.values()), job.directory, self.rounds)
        return {name: cost for name, cost in zip(commands, costs) if cost}

    def measure_growth(self, small: Job, large: Job) -> tuple[Cost, Cost] | None:
        """The least mean cost of ten small jobs in a row, and the least cost of a large one.

        One short run is more likely than a long one to miss all other load, so their least times would not compare."""
        commands = [self.command(UNVALIDATED, job) or [] for job in [large, *[small] * 10]]
        shorts, longs = [], []
        for _ in range(5 * self.rounds):
            costs = [cost for cost in self.run(commands, small.directory, 1) if cost]
            if len(costs) < len(commands):
                return None
            longs.append(costs[0])
            shorts.append(Cost(mean(cost.milliseconds for cost in costs[1:]), costs[1].mebibytes))
        return min(shorts), min(longs)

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
