"""The language server: how soon it answers an edit of one project's shaders, and what many edits do to its memory."""

import json
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median

import reports
from batches import UNUSED_FUNCTION
from compilers import DXC, PAIRED_ROUNDS, UNVALIDATED, Compilers, Job
from lsp_client import Client, position

ERROR = 1
EDITS_BETWEEN_REQUESTS, EDITS_BETWEEN_HEADER_EDITS = 10, 100


class Buffer:
    """An open file. An edit replaces the function that the one before has added, and nothing is saved."""

    def __init__(self, client: Client, path: Path) -> None:
        self.client, self.uri = client, path.as_uri()
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        self.last_line, self.added = text.count("\n") + 1, ""
        client.open(self.uri, text + "\n")

    def replace_end(self, text: str) -> None:
        self.added = text
        self.client.change(self.uri, text, position(self.last_line, 0), position(self.last_line + 99, 0))

    def edit(self) -> None:
        """Each brings names that the server has not seen."""
        self.replace_end(UNUSED_FUNCTION.format(self.client.version))

    def has_errors(self) -> bool:
        return any(each["severity"] == ERROR for each in self.client.await_diagnostics(self.uri))

    def ask(self, method: str) -> None:
        """At the last `x` of the added function."""
        lines = self.added.rpartition("x")[0].split("\n")
        if not self.client.ask(method, self.uri, position(self.last_line + len(lines) - 1, len(lines[-1]))):
            raise RuntimeError(f"{method} has no answer in {self.uri}")


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


class Editing:
    def __init__(self, compilers: Compilers, jobs: list[Job], header: Path) -> None:
        """All the jobs have one directory, and include the header. Those that hlslc rejects are left out."""
        self.compilers, self.header = compilers, header
        costs = compilers.run([(job.directory, compilers.commands(job)[UNVALIDATED]) for job in jobs])
        self.jobs = [job for job, cost in zip(jobs, costs) if cost]

    def start(self) -> Client:
        client = Client([self.compilers.build / "hlslc-lsp"])
        client.initialize()
        return client

    def open_job(self, client: Client, job: Job) -> Buffer:
        """The job list is an unsaved buffer too."""
        line = " ".join(json.dumps(word, ensure_ascii=False) for word in [*job.arguments, job.file])
        client.open((job.directory / "hlslc.jobs").as_uri(), line)
        return Buffer(client, job.directory / job.file)

    def time_job(self, job: Job) -> dict[str, float]:
        """Each step's median, in a server of its own."""
        client = self.start()
        shader = self.open_job(client, job)
        if shader.has_errors():
            raise RuntimeError(f"the server rejects {job.file}")
        shader.replace_end("a mistake")
        if not shader.has_errors():
            raise RuntimeError(f"the server misses an edit of {job.file}")
        times = defaultdict(list)
        rounds = range(PAIRED_ROUNDS * self.compilers.rounds)
        for _ in rounds:
            times["Edit to diagnostics"].append(milliseconds(lambda: self.edit_and_wait(shader, shader)))
        for _ in rounds:
            times["The same, between requests"].append(milliseconds(lambda: self.edit_and_wait(shader, shader)))
            for method in "hover", "completion":
                times[f"First {method} after an edit"].append(milliseconds(lambda: shader.ask(method)))
        header = Buffer(client, job.directory / self.header)
        self.edit_and_wait(header, shader)
        for _ in rounds:
            times[f"Edit of `{self.header.name}` to the shader's diagnostics"].append(
                milliseconds(lambda: self.edit_and_wait(header, shader)))
        client.finish()
        return {step: median(values) for step, values in times.items()}

    def edit_and_wait(self, edited: Buffer, shader: Buffer) -> None:
        edited.edit()
        for buffer in dict.fromkeys([edited, shader]):
            if buffer.has_errors():
                raise RuntimeError(f"an edit breaks {buffer.uri}")

    def dxc_milliseconds(self, job: Job) -> float | None:
        """None if DXC is missing or rejects the job."""
        command = self.compilers.commands(job).get(DXC)
        costs = self.compilers.run([(job.directory, command)] * self.compilers.rounds) if command else [None]
        return median(cost.milliseconds for cost in costs if cost) if all(costs) else None

    def times_table(self) -> str:
        results = [(self.time_job(job), self.dxc_milliseconds(job)) for job in self.jobs]
        compared = [(steps, dxc) for steps, dxc in results if dxc]
        rows = []
        for step in results[0][0]:
            times = [steps[step] for steps, _ in compared or results]
            ratios = [dxc / steps[step] for steps, dxc in compared]
            rows.append([step, f"{median(times):.2f}", f"{max(times):.2f}",
                         *([f"{median(ratios):.1f}", f"{min(ratios):.1f}"] if ratios else [])])
        heading = [f"Over {len(compared or results)} jobs", "Median ms", "Most ms"]
        if compared:
            heading += ["Median speed-up", "Least"]
            dxc_times = [dxc for _, dxc in compared]
            rows.append(["A compile by `dxc`", f"{median(dxc_times):.2f}", f"{max(dxc_times):.2f}", "", ""])
        return reports.table(heading, rows)

    def memory_table(self, edits: int) -> str:
        client = self.start()
        job = self.jobs[0]
        shader = self.open_job(client, job)
        shader.has_errors()
        header = Buffer(client, job.directory / self.header)
        marks = {edits * tenths // 10: 0.0 for tenths in (1, 2, 5, 10)}
        for number in range(1, edits + 1):
            self.edit_and_wait(header if number % EDITS_BETWEEN_HEADER_EDITS == 1 else shader, shader)
            if number % EDITS_BETWEEN_REQUESTS == 0:
                shader.ask("hover")
                shader.ask("completion")
            if number in marks:
                shader.ask("hover")  # The server tidies up after an answer, and has done so by the next.
                marks[number] = client.resident_mebibytes()
        client.finish()
        return reports.table([f"Edits of `{Path(job.file).name}`", *(f"{number:,}" for number in marks)],
                             [["Resident MiB", *(f"{size:.1f}" for size in marks.values())]])

    def section(self, edits: int) -> str:
        return self.times_table() + "\n" + self.memory_table(edits)
