"""Throwaway database servers on loopback. They work for root and for an ordinary user.

    with PostgresServer() as server:
        url = server.create_database("shop", "CREATE TABLE t (a int)")

The URL holds the password of an administrator, so that only HoiSQL stands between a test and harm.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

PASSWORD = "p@ss/w:rd\\'\"#?% mật"


class NotInstalled(Exception):
    pass


def _roomy_memory_folder():
    """Making and removing thousands of small files is most of a server's cost on a disk."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 2**31 else None


class Server:
    scheme = ""
    user = "admin"
    stop_signal = signal.SIGKILL

    def __init__(self, prefix=None):
        """`prefix` is a folder that holds the server's bin/, if that is not on the system."""
        self.prefix = prefix and Path(prefix).resolve()
        self.process = None
        self.account = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hoisql-server-", dir=_roomy_memory_folder()))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        try:
            self.initialise()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, **self._process_options()
            )
        deadline = time.monotonic() + 300
        while not self._is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((self.folder / "log").read_text()[-3000:])
            time.sleep(0.1)

    def stop(self):
        """As abruptly as a crash."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, self.stop_signal)
            self.process.wait()
            self.process = None

    def url(self, database, user=None, password=PASSWORD):
        secret = f":{quote(password, safe='')}" if password else ""
        return f"{self.scheme}://{user or self.user}{secret}@127.0.0.1:{self.port}/{database}"

    def create_database(self, name, script=""):
        self.execute(f"CREATE DATABASE {name}")
        if script:
            self.execute(script, name)
        return self.url(name)

    def program(self, name, *folders):
        places = [self.prefix / "bin"] if self.prefix else [*folders, os.environ["PATH"]]
        if found := shutil.which(name, path=os.pathsep.join(map(str, places))):
            return found
        raise NotInstalled(name)

    def run(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, **self._process_options())
        assert done.returncode == 0, done.stdout + done.stderr

    def _process_options(self):
        options = {"cwd": self.folder, "start_new_session": True, "stdin": subprocess.DEVNULL}
        if self.account:
            options |= {"user": self.account.pw_uid, "group": self.account.pw_gid}
        return options

    def _is_up(self):
        try:
            self.execute("SELECT 1")
        except Exception:
            return False
        return True


class PostgresServer(Server):
    scheme = "postgresql"
    stop_signal = signal.SIGQUIT

    def initialise(self):
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.account = pwd.getpwnam("nobody")
            os.chown(self.folder, self.account.pw_uid, self.account.pw_gid)
        self.run(
            *(self._program("initdb"), "data", "--username", self.user, "--pwfile=password"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"),
        )

    def command(self):
        return [
            *(self._program("postgres"), "-D", "data", "-p", str(self.port), "-h", "127.0.0.1"),
            *("-k", "", "-F", "-c", "max_locks_per_transaction=256"),
        ]

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database), autocommit=True)

    def execute(self, script, database="postgres"):
        with self.connect(database) as connection:
            cursor = connection.execute(script)
            return cursor.fetchall() if cursor.description else []

    def running(self):
        """The statements that other sessions are running now."""
        rows = self.execute(
            "SELECT query FROM pg_stat_activity WHERE state <> 'idle' AND pid <> pg_backend_pid()"
            " AND backend_type = 'client backend'"
        )
        return [query for (query,) in rows]

    def _program(self, name):
        return self.program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class MariaDBServer(Server):
    scheme = "mysql"
    daemon = "mariadbd"

    def initialise(self):
        self.program(self.daemon, "/usr/sbin")
        self.run(self.program("mariadb-install-db"), *self.options(), "--skip-test-db")

    def options(self):
        return [
            *("--no-defaults", f"--datadir={self.folder}/data", "--innodb-log-file-size=8M"),
            *("--innodb-flush-log-at-trx-commit=2", *(["--user=root"] * (os.geteuid() == 0))),
        ]

    def command(self):
        secret = PASSWORD.replace("\\", "\\\\").replace("'", "''")
        (self.folder / "init.sql").write_text(
            "SET NAMES utf8mb4;\n"
            f"CREATE USER IF NOT EXISTS {self.user}@'%' IDENTIFIED BY '{secret}';\n"
            f"GRANT ALL ON *.* TO {self.user}@'%' WITH GRANT OPTION;\n"
        )
        return [
            *(self.program(self.daemon, "/usr/sbin"), *self.options(), f"--port={self.port}"),
            *("--bind-address=127.0.0.1", f"--socket={self.folder}/socket", "--skip-name-resolve"),
            *(f"--init-file={self.folder}/init.sql", "--character-set-server=utf8mb4"),
            *("--secure-file-priv=", f"--pid-file={self.folder}/pid"),
        ]

    def connect(self, database=None):
        import pymysql

        return pymysql.connect(
            host="127.0.0.1",
            port=self.port,
            user=self.user,
            password=PASSWORD.encode(),
            database=database,
            autocommit=True,
            client_flag=pymysql.constants.CLIENT.MULTI_STATEMENTS,
        )

    def execute(self, script, database=None):
        with self.connect(database) as connection, connection.cursor() as cursor:
            cursor.execute(script)
            while cursor.nextset():
                pass
            return list(cursor.fetchall())

    def running(self):
        rows = self.execute(
            "SELECT info FROM information_schema.processlist"
            " WHERE info IS NOT NULL AND id <> CONNECTION_ID()"
        )
        return [info for (info,) in rows]


class MySQLServer(MariaDBServer):
    daemon = "mysqld"

    def initialise(self):
        self.run(self.program(self.daemon), *self.options(), "--initialize-insecure")

    def options(self):
        return [option for option in super().options() if "log-file-size" not in option]

    def command(self):
        return [*super().command(), "--mysqlx=OFF", "--skip-log-bin"]


class TrinoServer(Server):
    """One node with the `memory` catalog, in which a "database" is a schema."""

    scheme = "trino"

    def initialise(self):
        self.program("java")
        [self.home] = self.prefix.glob("opt/trino*")
        (self.folder / "etc/catalog").mkdir(parents=True)
        (self.folder / "etc/catalog/memory.properties").write_text("connector.name=memory\n")
        (self.folder / "plugin").mkdir()
        (self.folder / "plugin/memory").symlink_to(self.home / "plugin/memory")
        (self.folder / "etc/config.properties").write_text(
            "coordinator=true\nnode.environment=test\nnode.id=test\n"
            "node.internal-address=127.0.0.1\nnode.bind-ip=127.0.0.1\n"
            f"http-server.http.port={self.port}\ndiscovery.uri=http://127.0.0.1:{self.port}\n"
        )

    def command(self):
        return [
            *(self.program("java"), "-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:+UseG1GC"),
            *("--add-modules=jdk.incubator.vector", "-Djdk.attach.allowAttachSelf=true"),
            *("-Dconfig=etc/config.properties", "-cp", f"{self.home}/lib/*"),
            "io.trino.server.TrinoServer",
        ]

    def url(self, database, user=None, password=None):
        return super().url(f"memory/{database}", user, password)

    def create_database(self, name, script=""):
        self.execute(f"CREATE SCHEMA {name}; {script}", name)
        return self.url(name)

    def execute(self, script, database="default"):
        import trino

        options = {"user": self.user, "catalog": "memory", "schema": database, "max_attempts": 1}
        with closing(trino.dbapi.connect("127.0.0.1", self.port, **options)) as connection:
            statements = filter(str.strip, script.split(";"))
            results = [connection.cursor().execute(sql).fetchall() for sql in statements]
        return [tuple(row) for row in results[-1]]

    def running(self):
        rows = self.execute(
            "SELECT query FROM system.runtime.queries"
            " WHERE source = 'hoisql' AND state NOT IN ('FINISHED', 'FAILED')"
        )
        return [query for (query,) in rows]
