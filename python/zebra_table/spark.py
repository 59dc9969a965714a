"""The data source "zebra" for PySpark 4.

zebra_table.spark.register(spark)
df.write.format("zebra").option("sort", "day").mode("append").save(path)
spark.read.format("zebra").option("where", "day >= '2026-01-01'").load(path)
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def register(spark: SparkSession) -> None:
    """Lets this session read and write ``format("zebra")``. Its executors need this package."""
    from ._spark.source import ZebraSource

    spark.dataSource.register(ZebraSource)
