#!/usr/bin/env bash
# Checks that an installed parcurve still serves what was written for release 0.1.0.
#   run.sh PREFIX [CHECK...]
# The checks are programs, headers, samples, methods and options; the default is all.
# They record the release, so a failure is mended in the library and not here.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
prefix=$(cd "${1:?usage: run.sh PREFIX [CHECK...]}" && pwd)
shift
(($#)) || set -- programs headers samples methods options
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

package=$(find "$prefix" -name parcurve.pc)
export CXX=${CXX:-c++} PARCURVE_PREFIX=$prefix PARCURVE_PC=${package:?no parcurve.pc under $prefix}
# Spinning threads would starve the tests that run beside these.
export OMP_WAIT_POLICY=passive

programs() {
  cp -r "$here/programs" .
  cmake -S programs -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None
  cmake --build build --parallel 1
  read -ra flags < <(pkg-config --cflags --libs "$package")
  "$CXX" -std=c++20 programs/pkg_config.cpp "${flags[@]}" -o build/pkg_config
  for source in programs/*.cpp; do
    "build/$(basename "$source" .cpp)"
  done
}

for check; do
  case $check in
    programs) programs ;;
    headers | samples | methods | options) PYTHONPATH=$here "${PYTHON:-python3}" -B -m unittest "test_$check" ;;
    *) echo "run.sh: no check is called '$check'" >&2 && exit 2 ;;
  esac
done
