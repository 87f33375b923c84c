"""Hypothesis strategies that spoil valid text, as a slip, a bad paste or a broken export might."""

import json
import re

from hypothesis import strategies as st

NUMBERS = [
    *["0", "-1", "1.5", "1,000", ".5", "1/0", "60", "101", "1000", "100000", "1e999", "1e-9999999"],
    *[
        "nan",
        "inf",
        "٣",
        "²",
        "½",
        "９",
        str(2**31),
        str(10**15),
        str(2**63),
        "9" * 400,
        "9" * 5000,
    ],
    *["1d6", "0d0", "1000d1000000", "1d6-9", "1d1!", "1d6/0"],
]
SIGNS = [*" \t\n\r\0,;:.-+*/x×()[]{}\"'\\|#%=_`!@ßİﷺ😀\u200b\u0301\u2028", "\\u0000", "\\ud800"]
VALUES = [None, True, 0, -1, 0.5, 10**6, 2**63, 10**400, "", "x", "\0", "\ud800", "x" * 5000]
VALUES += [[], {}, [[]], [0], "1000d1000000", "1e999999", "NaN"]

_NUMBERS = st.sampled_from(NUMBERS)
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def mangled(samples, longest):
    """Any text at all, a sample with a few changes, or one with a part repeated to `longest`."""
    pieces = _pieces(samples)
    changed = _changed(st.sampled_from(samples), st.lists(pieces, max_size=2))
    units = st.lists(pieces, min_size=1, max_size=3).map("".join)
    return st.one_of(st.text(), changed, _stretched(st.sampled_from(samples), units, longest))


def _pieces(samples):
    words = sorted({token for sample in samples for token in _TOKEN.findall(sample)})
    return st.one_of(*map(st.sampled_from, (words, SIGNS, NUMBERS)), st.text(max_size=2))


@st.composite
def _changed(draw, samples, insertions):
    tokens = _TOKEN.findall(draw(samples))
    for _ in range(draw(st.integers(1, 3))):
        figures = [at for at, token in enumerate(tokens) if token.isdigit()]
        if figures and draw(st.booleans()):
            tokens[figures[draw(st.integers(0, len(figures) - 1))]] = draw(_NUMBERS)
        else:
            at = draw(st.integers(0, len(tokens)))
            tokens[at : at + draw(st.integers(0, 2))] = draw(insertions)
    return "".join(tokens)


@st.composite
def _stretched(draw, samples, units, longest):
    sample = draw(samples)
    at = draw(st.integers(0, len(sample) - 1))
    own = sample[at : at + draw(st.integers(1, 40))]
    unit = (own if draw(st.booleans()) else draw(units)) or " "
    # Mostly just short of where a reader would refuse it unread.
    room = draw(st.sampled_from([n for n in (60, 450, 1900, 45_000) if n < longest] + [longest]))
    return sample[:at] + unit * (room // len(unit.encode())) + sample[at:]


@st.composite
def mangled_json(draw, sample):
    """Still JSON, with one value anywhere in it swapped for another."""
    whole = json.loads(sample)
    holder, key = draw(st.sampled_from(list(_places(whole))))
    holder[key] = draw(st.sampled_from(VALUES))
    return json.dumps(whole)


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
