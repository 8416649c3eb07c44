"""PostgreSQL and Spark, started on this machine for the length of a test."""

import io
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pandas as pd


class Postgres:
    def __init__(self, port):
        import psycopg2

        self.connection = psycopg2.connect(host="127.0.0.1", port=port, user="postgres")
        self.connection.autocommit = True

    def load(self, name, rows):
        types = {"i": "bigint", "f": "float8", "b": "boolean", "M": "timestamp"}
        columns = ", ".join(f"{x} {types.get(rows[x].dtype.kind, 'text')}" for x in rows)
        with self.connection.cursor() as cursor:
            cursor.execute(f"drop table if exists {name} cascade")
            cursor.execute(f"create table {name} ({columns})")
            text = io.StringIO(rows.to_csv(index=False, header=False))
            cursor.copy_expert(f"copy {name} from stdin csv", text)
        return f"public.{name}"

    def table(self, name):
        with self.connection.cursor() as cursor:
            cursor.execute(f"select * from ads.ad_effects__{name}")
            return pd.DataFrame(cursor.fetchall(), columns=[x.name for x in cursor.description])


class Spark:
    def __init__(self, session, folder):
        self.session, self.folder, self.loads = session, folder, 0

    def load(self, name, rows):
        self.loads += 1
        path = self.folder / f"{name}_{self.loads}.parquet"
        rows.to_parquet(path, index=False, coerce_timestamps="us")
        return f"parquet.`{path}`"

    def table(self, name):
        rows = self.session.table(f"ads.ad_effects__{name}")
        return pd.DataFrame(rows.collect(), columns=rows.columns)


@contextmanager
def postgres():
    """A server on the loopback address. `pg_ctl` is on the path, or where Debian puts it."""
    path = os.pathsep.join(
        [os.environ["PATH"], *map(str, Path("/usr/lib").glob("postgresql/*/bin"))]
    )
    pg_ctl = shutil.which("pg_ctl", path=path)
    assert pg_ctl, "Install the PostgreSQL server, such as with: apt-get install postgresql"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        # The server refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [pg_ctl, "--silent", "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder)

        control("init", "-o", "--username postgres --auth trust --no-locale --encoding UTF8")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -F -c jit=off -c timezone=Asia/Tokyo"
        control("start", "--log", f"{folder}/log", "-o", options)
        os.environ["AD_EFFECTS_TEST_PORT"] = str(port)
        try:
            yield Postgres(port)
        finally:
            control("stop", "--mode", "immediate")


@contextmanager
def spark():
    """A local session, which dbt-spark then finds."""
    from pyspark.sql import SparkSession

    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "spark.master": "local[2]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": "3g",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.catalogImplementation": "in-memory",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.warehouse.dir": folder,
            # The rest only save time on small tables.
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "spark.sql.adaptive.enabled": "false",
            "spark.sql.shuffle.partitions": "2",
        }
        session = SparkSession.builder.config(map=settings).getOrCreate()
        session.sparkContext.setLogLevel("OFF")
        try:
            yield Spark(session, Path(folder))
        finally:
            session.stop()
