"""The positions around four neighbouring centres."""

import numpy as np

from nearword.kernels.jit import inlined
from nearword.kernels.rows import address, fetch_row
from nearword.train.negative_sampling import Rows
from nearword.train.sampling import Chunk


@inlined
def reach(chunk: Chunk, at: int, left: int, right: int) -> tuple[int, int]:
    """The positions in [left, right) that share a line with a centre. Short lines then cost few rows."""
    lines, first, last = chunk.lines, chunk.lines[at], chunk.lines[min(at + 3, chunk.last - 1)]
    if lines[np.uint64(left)] != first:
        left = at
        while lines[np.uint64(left - 1)] == first:
            left -= 1
    if lines[np.uint64(right - 1)] != last:
        right = min(at + 4, chunk.last)
        while lines[np.uint64(right)] == last:
            right += 1
    return left, right


@inlined
def centre_lines(chunk: Chunk, at: int) -> tuple[int, int, int, int]:
    """The line of each centre, or -1 for one past the chunk's end, which pairs with nothing."""
    lines, count = chunk.lines[at:], chunk.last - at
    return (
        np.int32(lines[0]),
        np.int32(lines[1] if count > 1 else -1),
        np.int32(lines[2] if count > 2 else -1),
        np.int32(lines[3] if count > 3 else -1),
    )  # type: ignore[return-value]


@inlined
def fetch_positions(model: Rows, first: int) -> None:
    """Start loading the rows of four positions that a later step needs."""
    for position in range(first, first + 4):
        fetch_row(address(model.inputs, model.input_at[np.uint64(position)]), model.inputs.strides[0])
        fetch_row(address(model.outputs, model.output_at[np.uint64(position)]), model.outputs.strides[0])
