#!/usr/bin/env python3
"""Generates random compute shaders, evaluates them, and checks that dispatches at each level give the same results."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import BATCH, Program, generate
from syntax import TooLong

# Mesa's CPU driver spends most of its time optimizing, and no program here is run twice.
DRIVER_SETTINGS = {"GALLIVM_PERF": "nopt", "MESA_SHADER_CACHE_DISABLE": "true", "LP_NUM_THREADS": "0"}
LEVELS = ["-O0", "-O3"]


class Runner:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.folder = command, folder

    def run(self, programs: list[Program], level: str) -> str:
        """Returns the complaint, or nothing when every program gives its expected result."""
        paths = [self.folder / f"{index}.hlsl" for index in range(len(programs))]
        for path, program in zip(paths, programs):
            path.write_text(program.source())
        try:
            done = subprocess.run([*self.command, *paths, "--", level, "-no-warnings"], capture_output=True, text=True,
                                  errors="replace", env={**DRIVER_SETTINGS, **os.environ}, timeout=600, check=False)
        except subprocess.TimeoutExpired:
            return "no result in time"
        return (done.stderr.strip() or f"exit status {done.returncode}") if done.returncode else ""

    def failures(self, programs: list[Program], level: str) -> list[tuple[Program, str]]:
        complaint = self.run(programs, level)
        if not complaint or len(programs) == 1:
            return [(programs[0], complaint)] if complaint else []
        middle = len(programs) // 2
        found = self.failures(programs[:middle], level) + self.failures(programs[middle:], level)
        return found or [(programs[0], f"fails only together with the next {len(programs) - 1}: {complaint}")]

    def reduce(self, program: Program, level: str, complaint: str) -> None:
        """Removes every statement without which the program fails in the same way."""

        def kind(message: str) -> str:
            return "".join(filter(str.isalpha, message.partition("\n")[0].rpartition("error")[2]))

        for block in program.blocks():
            for index in reversed(range(len(block.statements))):
                if not block.statements[index].removable or not any(block is live for live in program.blocks()):
                    continue
                removed = block.statements.pop(index)
                try:
                    if kind(self.run([program], level)) == kind(complaint):
                        continue
                except (KeyError, TooLong):  # it declared a variable that is still used, or ended a loop
                    pass
                block.statements.insert(index, removed)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", help="the hlslc-run program")
    parser.add_argument("--seed", type=int, default=0, help="the first program's seed (0)")
    parser.add_argument("--count", type=int, default=BATCH, help=f"how many programs ({BATCH})")
    parser.add_argument("--size", type=int, default=24, help="roughly how many statements a program runs to (24)")
    parser.add_argument("--keep", type=Path, default=Path("."), metavar="FOLDER", help="where failing programs go (.)")
    parser.add_argument("--reduce", action="store_true", help="shrink failing programs before keeping them")
    parser.add_argument("--compiler", help="test this DXC-like program in place of hlslc")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    command = [options.runner, *(["--compiler", options.compiler] if options.compiler else [])]
    seeds, failed = range(options.seed, options.seed + options.count), set()
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(command, Path(folder))
        for start in range(0, len(seeds), BATCH):
            programs = [generate(seed, options.size) for seed in seeds[start:start + BATCH]]
            for level in LEVELS:
                for failing, complaint in runner.failures(programs, level):
                    program = generate(failing.seed, options.size)
                    if options.reduce:
                        runner.reduce(program, level, complaint)
                    options.keep.mkdir(parents=True, exist_ok=True)
                    path = options.keep / f"random-{program.seed}{level}.hlsl"
                    path.write_text(program.source())
                    print(f"{path}: {complaint.splitlines()[0]}", flush=True)
                    failed.add(program.seed)
    print(f"{len(seeds) - len(failed)} of {len(seeds)} programs gave their expected results at {' and '.join(LEVELS)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
