#!/usr/bin/env python3
"""Runs compute, vertex and pixel jobs from DXC's module and from hlslc's, on the same random inputs, and compares all
that they write."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import partners
from harness import STAGES, Harness
from outputs import Outputs, Place, agree, differences, parse, show_dependence
from spirv import Module, Op, Storage, entry_name
from trials import Inputs, Trial, trial

PROFILES = {"cs": "compute", "vs": "vertex", "ps": "pixel", "li": "library"}
ADDRESSES_CAPABILITY = 5347
TOO_SLOW = "no result in time"
NUDGES = [1 + 2e-6, 1 - 2e-6, 1 + 1e-5, 1 - 1e-5]

# Some jobs' groups race, and lavapipe runs them in order when it has no threads. Its optimizer takes most of its time.
DRIVER_SETTINGS = {"LP_NUM_THREADS": "0", "GALLIVM_PERF": "nopt"}

# A job has the first verdict that any of its trials or entry points has. Those that count have outputs that depend
# on the inputs.
FAILING = ["different", "failed"]
COUNTING = ["sensitive", "close", "identical"]
VERDICTS = [*FAILING, *COUNTING, "constant", "idle", "not run"]


class Failure(Exception):
    pass


@dataclass
class Result:
    verdict: str
    reason: str = ""


def worst(results: list[Result]) -> Result:
    return min(results, key=lambda result: VERDICTS.index(result.verdict))


def run(command: list[str], seconds: float, directory: str | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=directory, capture_output=True, text=True, errors="replace",
                              env={**DRIVER_SETTINGS, **os.environ}, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(TOO_SLOW) from None
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line]
        raise Failure(errors[0] if errors else f"exit status {done.returncode}")
    return done.stdout


class Job:
    def __init__(self, options: argparse.Namespace, line: str) -> None:
        described = json.loads(line)
        self.options, self.directory, self.file = options, described["directory"], described["file"]
        self.arguments: list[str] = described["args"]
        self.stage = PROFILES.get(self.flag("-T")[:2])
        self.name = ":".join(filter(None, [self.file, self.flag("-E")]))
        self.folder = options.keep / hashlib.sha256(line.encode()).hexdigest()[:12]

    def flag(self, name: str) -> str:
        return self.arguments[self.arguments.index(name) + 1] if name in self.arguments else ""

    def with_dxc(self, arguments: list[str], path: Path) -> Path:
        """A module that is already there is used again."""
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            run([self.options.dxc, "-spirv", *arguments, "-Fo", str(draft)], 600, self.directory)
            draft.rename(path)
        return path

    def reference(self, *flags: str) -> bytes:
        path = self.folder / f"dxc{''.join(flags)}.spv"
        return self.with_dxc([*self.arguments, *flags, self.file], path).read_bytes()

    def ours(self) -> bytes:
        path = self.folder / "hlslc.spv"
        run([str(self.options.build / "hlslc"), "-spirv", *self.arguments, self.options.level, self.file, "-Fo",
             str(path)], 600, self.directory)
        return path.read_bytes()

    def partner(self, source: str, profile: str) -> str:
        path = self.options.keep / f"{hashlib.sha256(source.encode()).hexdigest()[:12]}.spv"
        (self.folder / "partner.hlsl").write_text(source)
        return str(self.with_dxc(["-T", profile, str(self.folder / "partner.hlsl")], path))


class Comparison:
    """One entry point of a job, from each of several modules. The first is the reference, and the second is tested."""

    def __init__(self, job: Job, modules: list[bytes], entry: str) -> None:
        self.job, self.options, self.modules, self.entry = job, job.options, modules, entry
        harnesses = [Harness(module, entry) for module in modules]
        self.resources = list(dict.fromkeys(resource for one in harnesses for resource in one.resources.values()))
        self.names = {f"0.{self.resources.index(resource)}": one.module.names.get(variable, "")
                      for one in harnesses for variable, resource in one.resources.items()}
        self.push_constants = harnesses[0].push_constants()
        self.has_addresses = [Op.CAPABILITY, ADDRESSES_CAPABILITY] in harnesses[0].module.declarations
        inputs, outputs = ({slot: types for one in harnesses[::-1] for slot, types in one.interface(storage).items()}
                           for storage in (Storage.INPUT, Storage.OUTPUT))
        self.paths = [job.folder / f"{entry}-{len(modules)}-{index}.spv" for index in range(len(modules))]
        for path, harness in zip(self.paths, harnesses):
            path.write_bytes(harness.finish(self.resources, inputs, outputs))
        self.work = ["--groups=2,2"]
        if harnesses[0].stage == "pixel":
            self.work = [job.partner(partners.feeder(inputs), "vs_6_0"), "--draw=6"]
        elif harnesses[0].stage == "vertex":
            self.work = [job.partner(partners.recorder(outputs), "gs_6_0"), f"--draw={partners.VERTICES}",
                         f"--buffer=vertices=[{partners.VERTICES}]"]

    def run(self, module: int, chosen: Trial, printing: str = "--print-all") -> Outputs:
        inputs = Inputs(chosen, self.job.folder, self.has_addresses).options(self.resources, self.push_constants)
        command = [str(self.options.build / "hlslc-run"), str(self.paths[module]), *self.work, *inputs,
                   *shlex.split(self.options.inputs), printing]
        (self.job.folder / "command").write_text(shlex.join(command) + "\n")
        return parse(run(command, self.options.timeout))

    def without_rounding(self, chosen: Trial, expected: Outputs, actual: Outputs, wrong: set[Place]) -> set[Place]:
        """Leaves out the values that DXC's own module moves about as far, when its float inputs change slightly."""
        for nudge in NUDGES:
            if wrong:
                nudged = self.run(0, replace(chosen, floats=chosen.floats * nudge))
                wrong = {place for place in wrong if not moves_as_far(expected[place], nudged[place], actual[place])}
        return wrong

    def without_optimizer(self, chosen: Trial, wrong: set[Place]) -> set[Place]:
        """Leaves out the values on which DXC's unoptimized module takes our side."""
        try:
            three = Comparison(self.job, [*self.modules, self.job.reference("-O0")], self.entry)
            ours, unoptimized = three.run(1, chosen), three.run(2, chosen)
        except Failure:
            return wrong
        return {place for place in wrong
                if place not in unoptimized or not agree(ours[place], unoptimized[place], self.options.tolerance)}

    def explain(self, chosen: Trial) -> Result:
        expected, actual = self.run(0, chosen), self.run(1, chosen)
        wrong = differences(expected, actual, self.options.tolerance)
        if not wrong:
            return Result("close")
        summary = f"seed {chosen.seed}: {len(wrong)} of {len(expected)} values"
        if not (left := self.without_rounding(chosen, expected, actual, wrong)):
            return Result("sensitive", f"{summary} move as far when the inputs change in their last bits")
        if not (left := self.without_optimizer(chosen, left)):
            return Result("sensitive", f"{summary} differ, where DXC at -O0 agrees with hlslc")
        name, position = place = min(left)
        return Result("different", f"{summary}; value {position} of {name} "
                                   f"{self.names.get(name.partition('[')[0], '')} is {actual[place]}, "
                                   f"not {expected[place]}")

    def compare(self, chosen: Trial, expected: Outputs) -> Result:
        actual = self.run(1, chosen, "--print-changes")
        if actual == expected:
            return Result("identical")
        if actual.keys() == expected.keys() and not differences(expected, actual, self.options.tolerance):
            return Result("close")
        # A resource that only one module has is missing from the other's full output, too.
        if lone := {name for name, _ in expected.keys() ^ actual.keys()} - self.shared_outputs(chosen):
            return Result("different", f"seed {chosen.seed}: only one module writes {min(lone)}")
        return self.explain(chosen)

    def shared_outputs(self, chosen: Trial) -> set[str]:
        return {name for name, _ in self.run(0, chosen).keys() & self.run(1, chosen).keys()}

    def result(self) -> Result:
        """A trial tells nothing when DXC's module fails on it."""
        results: list[Result] = []
        seen: list[Outputs] = []
        depends, excuse = False, ""
        of_floats = {f"0.{binding}" for binding, resource in enumerate(self.resources)
                     if resource.image and resource.image.holds_floats}
        for chosen in map(trial, range(self.options.most_seeds)):
            if depends and len(results) >= self.options.seeds:
                break
            if excuse == TOO_SLOW:  # a loop may have taken a float's bits for its count
                chosen = replace(chosen, raw_floats=False)
            try:
                expected = self.run(0, chosen, "--print-changes")
            except Failure as failure:
                excuse = str(failure)
                if "crashed" in excuse or (excuse == TOO_SLOW and chosen.raw_floats):
                    continue
                break
            results.append(self.compare(chosen, expected))
            if results[-1].verdict in FAILING:
                return results[-1]
            depends = depends or any(show_dependence(earlier, expected, of_floats) for earlier in seen)
            seen.append(expected)
        if depends:
            return worst(results)
        return Result("not run", excuse) if len(seen) < 2 else Result("constant" if any(seen) else "idle")


def moves_as_far(expected: str, nudged: str, actual: str) -> bool:
    if expected == nudged or "&" in expected + nudged + actual:
        return False
    return not abs(float(actual) - float(expected)) > 4 * abs(float(nudged) - float(expected))


def check_job(options: argparse.Namespace, line: str) -> tuple[Job, Result | None]:
    """The result is None for a job of another stage."""
    job = Job(options, line)
    if not job.stage or not re.search(options.only, job.name):
        return job, None
    job.folder.mkdir(parents=True, exist_ok=True)
    try:
        reference = job.reference()
    except Failure as failure:
        return job, Result("not run", f"DXC: {failure}")
    entries = [entry_name(entry) for entry in Module(reference).all(Op.ENTRY_POINT) if entry[1] in STAGES]
    if not entries:
        return job, None
    try:
        modules = [reference, job.ours()]
        return job, worst([Comparison(job, modules, entry).result() for entry in entries])
    except Failure as failure:
        return job, Result("failed", str(failure))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the folder of hlslc and hlslc-run")
    parser.add_argument("jobs", type=argparse.FileType(), help="a list of jobs, as the benchmark takes, or -")
    parser.add_argument("--dxc", default="dxc", help="the reference compiler (dxc)")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the jobs whose FILE:ENTRY matches")
    parser.add_argument("--keep", type=lambda text: Path(text).resolve(), metavar="FOLDER",
                        help="keep each job's modules and last command here; DXC's modules are used again")
    parser.add_argument("--inputs", default="", help="options for hlslc-run, for jobs that random values leave idle")
    parser.add_argument("--seeds", type=int, default=3, help="how many inputs each job gets (3)")
    parser.add_argument("--most-seeds", type=int, default=16, help="and at most, until its output varies (16)")
    parser.add_argument("--tolerance", type=float, default=1e-4, help="for floats; relative above 1 (1e-4)")
    parser.add_argument("--timeout", type=float, default=120, help="the seconds that a run may take (120)")
    parser.add_argument("-j", dest="processes", type=int, default=1, help="jobs at a time (1)")
    parser.add_argument("-O0", dest="level", action="store_const", const="-O0", default="-O3", help="test hlslc -O0")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    lines = [line for line in vars(options).pop("jobs") if line.strip()]
    verdicts: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.processes) as pool:
        options.keep = options.keep or Path(folder)
        for job, result in pool.map(partial(check_job, options), lines):
            if not result:
                continue
            for group in (f"{job.directory} {job.stage}", "all"):
                verdicts.setdefault(group, Counter())[result.verdict] += 1
            if result.verdict not in ("identical", "close"):
                print(f"{job.name} ({job.folder.name}): {result.verdict}. {result.reason}".strip(), flush=True)
    for group, counts in sorted(verdicts.items(), key=lambda item: (item[0] == "all", item[0])):
        print(f"{group}: {sum(counts[verdict] for verdict in COUNTING)} of {counts.total()} jobs count; "
              + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]))
    total = verdicts.get("all", Counter())
    return int(total["not run"] == total.total() or any(total[verdict] for verdict in FAILING))


if __name__ == "__main__":
    sys.exit(main())
