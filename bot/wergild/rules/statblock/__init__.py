"""Stat blocks: reading one as a book, a forum or a chat gives it, and writing a clean one."""

from wergild.rules.statblock.assembly import Statblock, read_statblock
from wergild.rules.statblock.lines import MAX_BYTES, decode_statblock
from wergild.rules.statblock.writing import write_statblock

__all__ = ["MAX_BYTES", "Statblock", "decode_statblock", "read_statblock", "write_statblock"]
