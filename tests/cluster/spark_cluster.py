"""A Spark with two executor processes, on loopback."""

import contextlib
import os
import pathlib
import shutil
import sys

import pytest

JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

# Spark only speculates on another host, so one executor calls this one by its other name.
JAVA = """#!/usr/bin/env bash
line=("$@")
for i in "${{!line[@]}}"; do
  [[ ${{line[i]}} == --hostname && " $* " == *" --executor-id 0 "* ]] && line[i + 1]=localhost
done
exec {java} "${{line[@]}}"
"""


@contextlib.contextmanager
def local_cluster(folder):
    import pyspark.sql

    # Workers keep their logs in Spark's home.
    for name in ("bin", "jars", "python"):
        (folder / name).symlink_to(pathlib.Path(pyspark.__file__).parent / name)
    (folder / "RELEASE").touch()
    java = folder / "java" / "bin" / "java"
    java.parent.mkdir(parents=True)
    java.write_text(JAVA.format(java=shutil.which("java")))
    java.chmod(0o755)
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.speculation": "true",
        "spark.speculation.quantile": "0.75",
        "spark.speculation.minTaskRuntime": "3s",
        "spark.task.maxFailures": "2",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.session.timeZone": "America/Lima",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.local.dir": str(folder),
        "spark.driver.extraJavaOptions": JVM,
        "spark.executor.extraJavaOptions": JVM,
        "spark.executorEnv.JAVA_HOME": str(folder / "java"),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(folder))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PYTHONPATH", str(pathlib.Path(__file__).parent), prepend=os.pathsep)
        with pyspark.sql.SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session
