# Sourced by the other scripts. Moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=${ZEBRA_VENV:-$PWD/.venv}
export PATH=$venv/bin:$PATH
export PIP_DISABLE_PIP_VERSION_CHECK=1
# With relative paths, the build folders of a checkout share their objects.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} CCACHE_NOHASHDIR=1

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS" >&2; }

# configure FOLDER [CMAKE_OPTION...]
configure() { cmake -S . -B "$1" -G Ninja --log-level=WARNING "${@:2}" >/dev/null; }

# configure_with_python FOLDER [CMAKE_OPTION...]
configure_with_python() {
  configure "$@" -DZEBRA_BUILD_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python"
}

# build FOLDER [TARGET...]
build() { ninja -C "$1" -j "$(nproc)" "${@:2}"; }

# Makes the command and the Python package of a build folder the ones that are found.
use_build() { export PATH=$PWD/$1:$PATH PYTHONPATH=$PWD/$1/python; }
