"""Checks as plain data, for a handout or a page that must not hold the solution. NumPy only."""

from lincore.book.stored._freeze import freeze
from lincore.book.stored._replay import PIP_NAMES, check_stored
from lincore.book.stored._syntax import DEFINITIONS, bound_names, free_names, imports
from lincore.book.stored._wire import decode, encode, pack, unpack, zipped

__all__ = [
    "DEFINITIONS",
    "PIP_NAMES",
    "bound_names",
    "check_stored",
    "decode",
    "encode",
    "free_names",
    "freeze",
    "imports",
    "pack",
    "unpack",
    "zipped",
]
