"""An edge list as a corpus of random walks.

Perozzi et al. 2014, "DeepWalk", and Grover and Leskovec 2016, "node2vec": having come from t, a neighbour's
weight is divided by p if it is t, by 1 if it is next to t, and otherwise by q. That is drawn by rejection, which
needs no table for each edge.
"""

import csv
import math
import re
from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from nearword.arrays import Array, Ids, Longs
from nearword.corpus.passage import Passage, concatenated, no_metadata
from nearword.corpus.reading import Reading
from nearword.errors import InputError
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.random import derive_seed, random_bits
from nearword.notes import Notes
from nearword.tables.lines import Lines
from nearword.workspace import slices

_HEADER = re.compile(r"(source|src|from|start|head|node_?[1a]|id_?1|u)(_?(id|node))?", re.IGNORECASE)
_NETWORKX = re.compile(r"\{(.*'weight': *([^,}]+))?.*\}\s*$")


class _Graph(NamedTuple):
    starts: Longs
    neighbors: Ids  # ascending for each node
    running: Array  # the sum of the weights before each edge, over all nodes


@inlined
def _chance(seed: int, counter: int) -> float:
    return float(random_bits(seed, counter) >> np.uint64(11)) * 2.0**-53


@inlined
def _last_not_above(values: Array, low: int, high: int, wanted: float) -> int:
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if values[middle] <= wanted else (low, middle)
    return low


@kernel
def _walk(graph: _Graph, p: float, q: float, seed: int, walks: Ids) -> None:
    """Each row of `walks` has its start, and is -1 from a dead end on."""
    (starts, neighbors, running), draws, most = graph, 0, max(1 / p, 1.0, 1 / q)
    for walk in walks:
        step = 1
        while step < len(walk):
            low, high = starts[walk[step - 1]], starts[walk[step - 1] + 1]
            if low == high:
                break
            drawn = running[low] + _chance(seed, draws) * (running[high] - running[low])
            other, bias = neighbors[_last_not_above(running, low, high, drawn)], most
            if step > 1 and high - low > 1 and not p == q == 1:
                before = walk[step - 2]
                is_next = neighbors[_last_not_above(neighbors, starts[before], starts[before + 1], other)] == other
                bias = 1 / p if other == before else 1.0 if is_next else 1 / q
            if _chance(seed, draws + 1) * most < bias:
                walk[step] = other
                step += 1
            draws += 2


class Edges:
    def __init__(self, reading: Reading, notes: Notes) -> None:
        self._reading, self._notes = reading, notes
        self._ids: dict[str, int] = {}
        self._ends, self._weights = array("i"), array("d")

    def _rows(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        delimiter, is_first = self._reading.delimiter, True
        for number, line in enumerate(lines, 1):
            if "{" in line:
                line = _NETWORKX.sub(lambda match: match[2] or "", line)
            if not (line := line.strip()) or line[0] in "#%":
                continue
            delimiter = delimiter or next((each for each in "\t,;" if each in line), " ")
            cells = (
                line.split()
                if delimiter == " "
                else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            )
            cells = [cell.strip() for cell in cells]
            has_header = is_first and (
                _HEADER.fullmatch(cells[0]) if self._reading.header is None else self._reading.header
            )
            is_first = False
            if has_header:
                self._notes.add("title_rows", [line])
            elif any(cells):
                yield number, cells

    def add(self, lines: Lines) -> None:
        for number, cells in self._rows(lines):
            try:
                weight = float(cells[2] or 1) if len(cells) == 3 else 1
            except ValueError:
                weight = math.nan
            if not (2 <= len(cells) <= 3 and all(cells[:2]) and 0 <= weight < 1e100):
                raise InputError(
                    f"Line {number} of {lines.label} is not two nodes and perhaps a weight of 0 or more. "
                    "If it is a header, set header=true."
                )
            self._ends.extend([self._ids.setdefault(node.replace("\t", " "), len(self._ids)) for node in cells[:2]])
            self._weights.append(weight)
            lines.limits.check("max_distinct_words", len(self._ids), "The graph has too many nodes")

    def _graph(self) -> _Graph:
        """Repeated edges add up. An undirected edge that is listed both ways counts once."""
        ends, size = np.array(self._ends), len(self._ids)
        matrix = sparse.csr_array((np.array(self._weights), (ends[::2], ends[1::2])), (size, size))
        matrix = matrix if self._reading.directed else matrix.maximum(matrix.T).tocsr()
        matrix.eliminate_zeros()
        matrix.sort_indices()
        shares = matrix.data / np.repeat(matrix.sum(1), np.diff(matrix.indptr))
        return _Graph(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), np.append(0, np.cumsum(shares)))

    def passages(self) -> Iterator[Passage]:
        """A document for each walk, named by its first node."""
        if not self._ids:
            return
        reading, graph, nodes = self._reading, self._graph(), pa.array(list(self._ids), pa.string())
        for turn in range(reading.walks):
            order = np.random.default_rng([reading.seed, turn]).permutation(len(nodes))
            for part in slices(len(order), 1 + (1 << 18) // reading.walk_length):
                walks = np.full((len(order[part]), reading.walk_length), -1, np.int32)
                walks[:, 0] = order[part]
                _walk(graph, float(reading.p), float(reading.q), derive_seed(reading.seed, turn, part.start), walks)
                offsets = np.append(0, np.cumsum((walks >= 0).sum(1))).astype(np.int32)
                lines = pc.binary_join(pa.ListArray.from_arrays(offsets, nodes.take(walks[walks >= 0])), "\t")
                text, ends = concatenated(pc.binary_join_element_wise(lines, "", "\n"))
                yield Passage(text, ends[1:], nodes.take(order[part]), no_metadata(len(walks)), True)
