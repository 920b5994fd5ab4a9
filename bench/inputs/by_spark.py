"""The inputs that Spark writes, with its default of Snappy."""

import os

from values import START_OF_2024_MICROS, YEAR_MICROS, scaled, timestamps


def _write(path, rows, files, columns):
    from pyspark.sql import SparkSession  # Only these inputs need it.

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    if java := os.environ.get("MARQUETRY_BENCH_SPARK_JAVA"):
        os.environ["JAVA_HOME"] = java
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as spark:
        spark.range(0, rows, 1, files).selectExpr(*columns).write.parquet(path)


def sessions(path):
    """Spark stores timestamps as INT96."""
    _write(path, scaled(10_000_000), 200, [
        "id AS session",
        f"timestamp_micros({START_OF_2024_MICROS} + bigint(rand(1) * {YEAR_MICROS // 1_000}) * 1000) AS started",
        "bigint(rand(2) * 2000000) AS visitor",
        "concat('browser-', int(pow(rand(3), 3) * 40)) AS browser",
        "concat('/landing/', int(pow(rand(4), 3) * 5000)) AS entry",
        "if(rand(5) < 0.2, NULL, int(-300 * ln(rand(6)))) AS seconds",
    ])


def payments(path):
    """Spark stores a decimal of more than 18 digits as bytes, and a shorter one as an integer."""
    _write(path, scaled(10_000_000), 8, [
        "id AS payment",
        "CAST(round(exp(4 + 2 * randn(1)) * if(rand(2) < 0.1, -1, 1), 2) AS DECIMAL(24, 4)) AS amount",
        "CAST(rand(3) * 5 AS DECIMAL(9, 2)) AS fee",
        "concat('ACCT', lpad(int(rand(4) * 500000), 10, '0')) AS account",
        "concat('C', int(pow(rand(5), 4) * 30)) AS currency",
        "date_from_unix_date(19000 + int(rand(6) * 730)) AS booked",
    ])
