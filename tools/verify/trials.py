"""The seeded inputs of a comparison, as options for hlslc-run."""

import struct
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness import Image, Resource
from spirv import Field, Layout

SIDE = 16  # of images and targets
DIMENSION_1D, DIMENSION_3D, DIMENSION_CUBE, DIMENSION_BUFFER, DIMENSION_SUBPASS = 0, 2, 3, 5, 6
RAW = Layout((Field(0, False, 4),), 4)  # a byte-address buffer's
RAW_WORDS = 4096
ADDRESSED_BLOCKS, ADDRESSED_WORDS = 4, 1 << 15
MOST_ELEMENTS, MOST_VALUES = 64, 6000  # of a buffer whose values are spelled out, since an argument's length is limited


@dataclass(frozen=True)
class Trial:
    seed: int
    floats: float  # their limit; a negative one gives both signs
    integers: int  # their limit. Small ones suit counts and indices, and large ones packed data
    raw_floats: bool  # whether byte-address buffers hold floats, or else integers


def trial(seed: int) -> Trial:
    kinds = [(1, 16, True), (-1, 4, False), (16, 64, True), (-4, 2, True), (1, 256, False), (1, 0xFFFFFFFF, False),
             (1, 2, False), (4, 1, False)]
    return Trial(seed, *kinds[seed % len(kinds)])


def shape(image: Image) -> str:
    if image.dimension == DIMENSION_BUFFER:
        return "[1024]"
    if image.dimension == DIMENSION_SUBPASS or image.multisampled:
        return f"{SIDE}x{SIDE}"
    extent = {DIMENSION_1D: f"{SIDE}x1", DIMENSION_3D: f"{SIDE}x{SIDE}x4"}.get(image.dimension, f"{SIDE}x{SIDE}")
    layers = (6 if image.dimension == DIMENSION_CUBE else 1) * (2 if image.arrayed else 1)
    return f"{extent} layers={layers} mips={3 if image.sampled == 1 else 1}"


class Inputs:
    def __init__(self, chosen: Trial, folder: Path, has_addresses: bool) -> None:
        self.trial, self.folder, self.has_addresses = chosen, folder, has_addresses
        self.random = Random(chosen.seed)
        self.addresses = 0

    def number(self) -> float:
        return self.trial.floats * self.random.uniform(-(self.trial.floats < 0), 1)

    def file_of_floats(self, name: str, count: int) -> str:
        path = self.folder / name
        path.write_bytes(struct.pack(f"{count}f", *(self.number() for _ in range(count))))
        return f"@{path}"

    def word(self, field: Field) -> str:
        if field.is_float:
            return f"{self.number():.9g}"
        if field.size < 8:
            return str(self.random.randrange(min(self.trial.integers, 1 << 8 * field.size)))
        self.addresses += 1
        return f"&block{self.addresses % ADDRESSED_BLOCKS}"

    def with_addresses(self, layout: Layout) -> str:
        """Where a module uses addresses, each 64-bit integer is taken for one. Gives nothing when there are none."""
        if not self.has_addresses or all(field.is_float or field.size < 8 for field in layout.fields):
            return ""
        return " ".join(map(self.word, (layout.fields * (MOST_ELEMENTS if layout.stride else 1))[:MOST_VALUES]))

    def buffer(self, name: str, layout: Layout) -> str:
        if layout == RAW and self.trial.raw_floats:
            return self.file_of_floats(name, RAW_WORDS)
        return self.with_addresses(layout) or f"[{RAW_WORDS if layout.stride <= 4 else 512}]"

    def settings(self, name: str, resource: Resource) -> list[str]:
        found = []
        if resource.layout:
            found.append(f"--buffer={name}={self.buffer(name, resource.layout)}")
        if resource.image:
            option = "buffer" if resource.image.dimension == DIMENSION_BUFFER else "image"
            found.append(f"--{option}={name}={shape(resource.image)}")
        # Filtering keeps a last-bit difference in a coordinate from choosing another texel.
        if resource.kind in ("sampler", "comparing sampler", "combined"):
            found.append(f"--sampler={name}=linear repeat{' less' * (resource.kind == 'comparing sampler')}")
        if resource.kind == "scene":
            found.append(f"--triangles={name}=[16]")
        return found

    def options(self, resources: list[Resource], push_constants: Layout | None) -> list[str]:
        found = [f"--random={self.trial.seed},{self.trial.floats},{self.trial.integers}", f"--size={SIDE}x{SIDE}"]
        for binding, resource in enumerate(resources):
            for element in range(resource.length):
                found += self.settings(f"0.{binding}[{element}]", resource)
        if push_constants and (values := self.with_addresses(push_constants)):
            found.append(f"--push={values}")
        for block in range(ADDRESSED_BLOCKS if self.addresses else 0):
            values = self.file_of_floats(f"block{block}", ADDRESSED_WORDS) if self.trial.raw_floats else ""
            found.append(f"--memory=block{block}={values or [ADDRESSED_WORDS]}")
        return found
