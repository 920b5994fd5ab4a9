"""Writes a benchmark input: python bench/inputs NAME PATH. The function for `a-b.parquet` or `a-b` is `a_b`."""

import sys

import by_polars
import by_pyarrow
import by_spark

name, path = sys.argv[1:]
writers = vars(by_polars) | vars(by_pyarrow) | vars(by_spark)
writers[name.removesuffix(".parquet").replace("-", "_")](path)
