"""A real Paperless-ngx on loopback, with data of its own: Redis, workers, consumer and web server."""

import json
import os
import secrets
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

HOME = Path(os.environ.get("LEGALOCR_PAPERLESS", "/opt/paperless"))
PYTHON = Path(os.environ.get("LEGALOCR_PAPERLESS_PYTHON", HOME / ".venv/bin/python"))
WEB_SERVER = f"{PYTHON} -m granian paperless.asgi:application --interface asginl --ws"
PASSWORD = secrets.token_hex(8)


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.25)
    raise TimeoutError(f"waited {seconds} s for {condition.__qualname__}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def only_note(document):
    (note,) = document["notes"]
    return note["note"]


class Paperless:
    def __init__(self, folder, site, **settings):
        self.folder, self._processes = folder, {}
        web, redis = free_port(), free_port()
        self.url = f"http://127.0.0.1:{web}"
        for name in ("data/index", "media", "consume", "scratch"):
            (folder / name).mkdir(parents=True)
        paperless = {f"{name.upper()}_DIR": folder / name for name in ("data", "scratch")} | {
            "CONFIGURATION_PATH": os.devnull,  # never an installed instance's own settings
            "MEDIA_ROOT": folder / "media",
            "CONSUMPTION_DIR": folder / "consume",
            "REDIS": f"redis://127.0.0.1:{redis}",
            "SECRET_KEY": secrets.token_hex(32),
            "APPS": "legalocr_paperless",
            "ENABLE_NLTK": "false",
            "CONSUMER_STABILITY_DELAY": 0.3,
            "ADMIN_USER": "clerk",
            "ADMIN_PASSWORD": PASSWORD,
        }
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PAPERLESS_")}
        self.env |= {f"PAPERLESS_{name}": str(value) for name, value in (paperless | settings).items()}
        self.env |= {"PYTHONPATH": str(site), "C_FORCE_ROOT": "1"}
        self._commands = {
            "redis": f"redis-server --bind 127.0.0.1 --port {redis} --dir {folder}",
            "worker": f"{PYTHON} -m celery --app paperless worker --without-mingle --without-gossip",
            "consumer": f"{PYTHON} manage.py document_consumer",
            "web": f"{WEB_SERVER} --port {web}",
        }

    def __enter__(self):
        try:
            self.start("redis")
            self.manage("migrate", "--skip-checks")
            self.api = self.user("clerk", superuser=True)
            for name in ("worker", "consumer", "web"):
                self.start(name)
            until(lambda: self.api.get(f"{self.url}/api/documents/").ok)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for name in list(self._processes):
            self.kill(name)

    @contextmanager
    def under(self, prefix):
        """The address of a second web server on the same data, under a sub-path."""
        port = free_port()
        self._commands["sub-path"] = f"{WEB_SERVER} --port {port} --url-path-prefix {prefix}"
        self.start("sub-path", PAPERLESS_FORCE_SCRIPT_NAME=prefix, PAPERLESS_STATIC_URL=f"{prefix}/static/")
        try:
            until(lambda: self.api.get(f"http://127.0.0.1:{port}{prefix}/api/documents/").ok)
            yield f"http://127.0.0.1:{port}{prefix}"
        finally:
            self.kill("sub-path")

    def start(self, name, **env):
        with (self.folder / f"{name}.log").open("a") as log:
            self._processes[name] = subprocess.Popen(
                self._commands[name].split(),
                cwd=HOME / "src",
                env=self.env | env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def kill(self, name):
        process = self._processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def run(self, *arguments, **env):
        command = [PYTHON, "manage.py", *arguments]
        return subprocess.run(command, cwd=HOME / "src", env=self.env | env, capture_output=True, text=True)

    def manage(self, *arguments, **env):
        run = self.run(*arguments, **env)
        assert run.returncode == 0, run.stderr
        return run.stdout

    def shell(self, code, **env):
        return self.manage("shell", "--verbosity=0", "-c", code, **env).strip()

    def exported(self):
        """The manifest of a full export."""
        (target := self.folder / "export").mkdir(exist_ok=True)
        self.manage("document_exporter", target, "--no-progress-bar", "--delete", "--skip-checks")
        return json.loads((target / "manifest.json").read_text())

    def user(self, name, superuser):
        """A session with the token of a new user."""
        session = requests.Session()
        session.trust_env = False
        session.headers["Authorization"] = "Token " + self.shell(
            f"user = User.objects.create_user({name!r}, password={PASSWORD!r},"
            f"is_superuser={superuser}, is_staff={superuser});"
            "print(Token.objects.create(user=user).key)"
        )
        return session

    def call(self, method, path, **options):
        response = self.api.request(method, f"{self.url}/api/{path}", **options)
        assert response.ok, response.text
        return response

    def get(self, path, **parameters):
        return self.call("GET", path, params=parameters).json()

    def drop(self, name, content):
        """Put a file in the consume folder, whole."""
        (self.folder / name).write_bytes(content)
        (self.folder / name).rename(self.folder / "consume" / name)

    def stored(self, name):
        def look():
            self.point_out(name)
            return self.get("documents/", original_filename__iexact=name)["results"]

        return until(look)[0]

    def point_out(self, name):
        """The consumer is deaf while it renews its watcher, and finds what it missed only minutes later."""
        path = self.folder / "consume" / name
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > 2 and f"consume/{name}" not in self.log():
                os.utime(path)

    def consume(self, name, content):
        """The document, once it has its note."""
        self.drop(name, content)
        return self.once(self.stored(name)["id"], lambda document: document["notes"])

    def once(self, document_id, condition):
        """Asked twice: Paperless reads tags, fields and notes apart, so one answer can straddle a commit."""

        def holds():
            return condition(document := self.get(f"documents/{document_id}/")) and document

        return until(lambda: holds() and holds())

    def search(self, query):
        return [found["id"] for found in self.get("documents/", query=query)["results"]]

    def tags(self, document):
        return {self.get(f"tags/{tag}/")["name"] for tag in document["tags"]}

    def fields(self, document):
        names = {field["id"]: field["name"] for field in self.get("custom_fields/")["results"]}
        return {names[each["field"]]: each["value"] for each in document["custom_fields"]}

    def new_version(self, pk, content):
        """Its id."""
        count = len(self.get(f"documents/{pk}/")["versions"])
        self.call("POST", f"documents/{pk}/update_version/", files={"document": ("next.pdf", content)})
        return max(
            each["id"] for each in self.once(pk, lambda found: len(found["versions"]) > count)["versions"]
        )

    def log(self):
        return (self.folder / "data/log/paperless.log").read_text()
