"""The figures of whole builds: their table, the README's headline and the chart."""

from pathlib import Path
from statistics import median

from batches import ONE_THREAD, REBUILD, TWO_THREADS, UNVALIDATED, VALIDATED, Batches
from chart import bar_chart
from compilers import DXC, HLSLC
from reports import Result, table, total_seconds


class BuildReport:
    def __init__(self, batches: Batches, results: list[Result], apart: dict[str, list[Result]]) -> None:
        """`results` are those of the batches' jobs. The groups that stand `apart` are in no batch."""
        self.batches, self.results, self.apart = batches, results, apart
        self.rebuilt = [result for result in results if result.directory == batches.edited]
        self.has_dxc = DXC in batches.compilers.programs

    def cpu(self, kind: str) -> float:
        return median(self.batches.seconds[kind].cpu)

    def row(self, name: str, results: list[Result], seconds: float) -> list[str]:
        cells = [name, str(len(results)), f"{seconds:.3f}"]
        if self.has_dxc:
            cells += [f"{total_seconds(results, DXC):.2f}", f"{total_seconds(results, DXC) / seconds:.1f}"]
        return cells

    def section(self) -> str:
        rows = [self.row("One process a job", self.results, total_seconds(self.results, HLSLC)),
                self.row("One batch a project", self.results, self.cpu(VALIDATED)),
                self.row("One batch a project, `-Vd`", self.results, self.cpu(UNVALIDATED))]
        if self.rebuilt:
            name = f"One batch again, after an edit of `{self.batches.header.name}`"
            rows.append(self.row(name, self.rebuilt, self.cpu(REBUILD)))
        rows += [self.row(f"`{group}`, one process a job", results, total_seconds(results, HLSLC))
                 for group, results in self.apart.items() if results]
        one, two = (median(self.batches.seconds[kind].wall) for kind in (ONE_THREAD, TWO_THREADS))
        return (table(["Build", "Jobs", "hlslc s", *["dxc s", "Speed-up"] * self.has_dxc], rows) +
                f"\nBy the clock, the batches take {one:.3f} s on one thread and {two:.3f} s on two, "
                f"which is {two / one:.2f} of the time.\n")

    def headline(self) -> str:
        ours, theirs = self.cpu(VALIDATED), total_seconds(self.results, DXC)
        text = (f"hlslc builds {len(self.results)} shaders of {len(self.batches.projects)} public projects in "
                f"{ours:.2f} s of CPU time, as one batch a project, and DXC in {theirs:.1f} s:\n"
                f"hlslc is **{theirs / ours:.0f} times as fast**, and "
                f"{theirs / total_seconds(self.results, HLSLC):.0f} times with one process a shader.\n")
        if self.rebuilt:
            text += (f"After an unused function is added to a header that {len(self.rebuilt)} of them include, hlslc "
                     f"rebuilds those in {self.cpu(REBUILD):.2f} s, and DXC in "
                     f"{total_seconds(self.rebuilt, DXC):.1f} s.\n")
        return text + f"Both optimize and validate. The times are medians of {self.batches.compilers.rounds} runs.\n"

    def draw(self, path: Path) -> None:
        seconds = {"hlslc --batch": self.cpu(VALIDATED), "hlslc --batch -Vd": self.cpu(UNVALIDATED),
                   "hlslc, a process a job": total_seconds(self.results, HLSLC), DXC: total_seconds(self.results, DXC)}
        path.write_text(bar_chart(f"CPU time of a whole build, of {len(self.results)} shaders", seconds))
