"""Plain data as JSON, so that what a student's process wrote can be read without running it."""

import base64
import io
import json
import sys
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

KINDS = "biufUMm"


def encode(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in KINDS:
        return {
            "dtype": value.dtype.str,
            "shape": list(value.shape) if isinstance(value, np.ndarray) else None,
            "bytes": base64.b64encode(np.asarray(value).tobytes()).decode(),
        }
    if isinstance(value, np.ndarray) and value.dtype == object:
        return {"objects": encode(list(value.flat)), "shape": list(value.shape)}
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {"dict": encode(list(value.items()))}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    pd = sys.modules.get("pandas")  # Whoever holds a data frame has imported it.
    if pd and isinstance(value, pd.DataFrame | pd.Series | pd.Index):
        return {"pandas": _encode_pandas(pd, value)}
    raise ValueError(
        f"a {type(value).__name__} is not plain data: use numbers, strings, arrays, data frames "
        "and series of these, lists, tuples and dicts"
    )


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "tuple" in value:
        return tuple(decode(item) for item in value["tuple"])
    if "dict" in value:
        return dict(decode(value["dict"]))
    if "objects" in value:
        return np.fromiter(decode(value["objects"]), object).reshape(value["shape"])
    if "pandas" in value:
        return _decode_pandas(*decode(value["pandas"]))
    dtype = np.dtype(str(value["dtype"]))
    if dtype.kind not in KINDS:
        raise ValueError(f"{dtype} is not plain data")
    flat = np.frombuffer(base64.b64decode(value["bytes"]), dtype)
    return flat[0] if value["shape"] is None else flat.reshape(value["shape"]).copy()


def _encode_pandas(pd: Any, value: Any) -> Any:
    """Tables are made of indexes here, since an index holds values of any type, and a name."""
    if isinstance(value, pd.DataFrame):
        columns = [pd.Index(column) for _, column in value.items()]
        return encode(["frame", columns, value.index, value.columns])
    if isinstance(value, pd.Series):
        return encode(["series", pd.Index(value), value.index])
    if isinstance(value, pd.MultiIndex):
        return encode(["levels", [value.get_level_values(i) for i in range(value.nlevels)]])
    if isinstance(value, pd.CategoricalIndex):
        return encode(["categories", value.codes, value.categories, value.ordered, value.name])
    if isinstance(value.dtype, np.dtype):
        return encode(["values", value.to_numpy(), value.dtype.name, value.name])
    as_text = value.dtype.kind == "M" or isinstance(value, pd.PeriodIndex)
    values = [None if pd.isna(item) else str(item) if as_text else item for item in value]
    return encode(["values", values, str(value.dtype), value.name])


def _decode_pandas(kind: str, *parts: Any) -> Any:
    import pandas as pd

    if kind == "frame":
        columns, index, names = parts
        series = {place: pd.Series(item, dtype=item.dtype) for place, item in enumerate(columns)}
        table = pd.DataFrame(series, index=range(len(index)))
        return table.set_axis(index).set_axis(names, axis=1)
    if kind == "series":
        return pd.Series(parts[0], index=parts[1], dtype=parts[0].dtype)
    if kind == "levels":
        return pd.MultiIndex.from_arrays(parts[0])
    if kind == "categories":
        return pd.Index(pd.Categorical.from_codes(*parts[:3]), name=parts[3])
    # Left to pandas, whose versions differ in the type that they give to text.
    values, dtype, name = parts
    return pd.Index(values, dtype=None if dtype == "str" and values else dtype, name=name)


def pack(data: Any) -> str:
    """As one line of text, which can stand in a notebook's cell."""
    return base64.b64encode(zlib.compress(json.dumps(data).encode(), 9)).decode()


def unpack(text: str, most_bytes: int = sys.maxsize) -> dict[str, Any]:
    """Raise ValueError or zlib.error if the text is damaged, or unpacks to over `most_bytes`."""
    data = zlib.decompressobj().decompress(base64.b64decode(text), most_bytes)
    return dict(json.loads(data)) if text.strip() else {}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same files give the same archive.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
