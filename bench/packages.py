"""Files out of published packages, which are unpacked but never installed."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The commands that fetch a package into the working folder, and unpack it there.
FETCH = {
    "debian": 'apt-get download -qq "$0" && dpkg-deb --extract ./*.deb .',
    "maven": 'mvn --batch-mode --quiet dependency:copy -Dartifact="$0" -DoutputDirectory=. '
    "&& python -m zipfile --extract ./*.jar .",
    "pypi": 'pip download --quiet --no-deps --only-binary :all: "$0" '
    "&& python -m zipfile --extract ./*.whl .",
    "npm": 'npm pack --silent "$0" && tar --extract --file ./*.tgz',
}


@contextmanager
def unpacked(registry: str, package: str) -> Iterator[Path]:
    if registry == "npm" and not shutil.which("npm"):
        subprocess.run([Path(__file__).parents[1] / "scripts/setup", "npm"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        command = ["sh", "-c", FETCH[registry], package]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        yield Path(folder)
