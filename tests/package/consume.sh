#!/usr/bin/env bash
# Uses parcurve from outside its checkout, as a user would.
#   consume.sh installed BUILD_DIR   find_package and pkg-config, after cmake --install
#   consume.sh deb BUILD_DIR         CPack's package, installed under a scratch root
#   consume.sh headers BUILD_DIR     parcurve::headers, where there is no OpenSSL
#   consume.sh examples BUILD_DIR [VECTORS]   examples/ and the manual's C program, after cmake --install
#   consume.sh fetched               FetchContent, from the checkout's last commit
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
two_g=7cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978

prints_two_g() { grep -q "$two_g" <<<"$("$@")"; }

manual_program() { awk -v name="$2" '/^```/ { inside = $2 == name; next } inside' "$root/$1"; }

manual_programs() {
  manual_program README.md app.cpp >"$work/by_name.cpp"
  manual_program docs/parts.md parts.cpp >"$work/from_parts.cpp"
}

build_user_project() {
  cp "$root"/tests/package/{CMakeLists.txt,own_asio.cpp} "$work"
  manual_programs
  cmake -S "$work" -B "$work/build" -G Ninja "$@"
  cmake --build "$work/build" --parallel "$(nproc)"
  prints_two_g "$work/build/by_name"
  prints_two_g "$work/build/by_name_shared"
  prints_two_g "$work/build/from_parts"
  for library in parcurve shared; do
    timeout 60 "$work/build/own_asio_$library" >"$work/output"
    grep -qx arrived "$work/output"
  done
}

by_pkg_config() {
  read -ra flags < <(pkg-config --cflags --libs "$(find "$work/prefix" -name "$1.pc")")
  "${CXX:-c++}" -std=c++20 "$work/by_name.cpp" "${flags[@]}" -o "$work/$1"
}

needs_shared_library() { grep -q 'NEEDED.*\[libparcurve-shared.so.0]' <<<"$(readelf -d "$1")"; }

fail() {
  echo "$1" >&2
  exit 1
}

check_linking() {
  local shared program size limit
  shared=$(find "$work/prefix" -name libparcurve-shared.so.0)
  LD_LIBRARY_PATH=$(dirname "$shared") prints_two_g "$work/parcurve-shared"
  needs_shared_library "$work/parcurve-shared"
  for program in "$work"/{parcurve,build/by_name,prefix/bin/parcurve}; do
    if needs_shared_library "$program"; then fail "$program is not static"; fi
  done
  if nm -DC --defined-only "$shared" | cut -c20- | grep -E '^parcurve::detail|asio|nlohmann|^std::'; then
    fail "the shared library exports these"
  fi
  if grep -al 'entity scalar_multiplier' "$shared" "$work/parcurve"; then fail "these hold the VHDL generator"; fi
  strip "$work/parcurve"
  size=$(stat -c %s "$work/parcurve")
  echo "A static program that only multiplies has $size bytes."
  limit=$((3 * 1024 * 1024))
  [[ $("${CXX:-c++}" -dumpversion) != 12* ]] || limit=3000000
  ((size <= limit))
}

case $1 in
  installed)
    cmake --install "$2" --prefix "$work/prefix"
    prints_two_g "$work/prefix/bin/parcurve" mul --curve P-256 <<<'2 G'
    "$work/prefix/bin/parcurve-bench" --version
    [[ ! -e $2/bin/parcurve-web ]] || "$work/prefix/bin/parcurve-web" --version
    "$work/prefix/bin/parcurve-report" --help
    build_user_project -DCMAKE_PREFIX_PATH="$work/prefix"
    by_pkg_config parcurve
    prints_two_g "$work/parcurve"
    by_pkg_config parcurve-shared
    check_linking
    ;;
  deb)
    cpack --config "$2/CPackConfig.cmake" -B "$work"
    # A copy of the system's package list lets dpkg check the dependencies without touching the system.
    mkdir -p "$work/root/var/lib/dpkg/"{info,updates}
    find /var/lib/dpkg -maxdepth 1 \( -name status -o -name arch \) -exec cp {} "$work/root/var/lib/dpkg" \;
    # The package calls ldconfig, which must leave the system's cache alone too.
    ln -s /bin/true "$work/ldconfig"
    PATH=$work:$PATH:/usr/sbin:/sbin dpkg --root="$work/root" --log=/dev/null --force-not-root --force-script-chrootless \
      --no-triggers --install "$work"/parcurve_*.deb 2>"$work/log" ||
      { tail "$work/log"; exit 1; }
    prints_two_g "$work/root/usr/bin/parcurve" mul --curve P-256 <<<'2 G'
    ;;
  headers)
    without=(-G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_{OpenSSL,nlohmann_json}"=ON" --no-warn-unused-cli)
    cmake -S "$root" -B "$work/bare" "${without[@]}"
    cmake --install "$work/bare" --prefix "$work/only-headers"
    cmake --install "$2" --prefix "$work/whole"
    manual_programs
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(user CXX)' 'find_package(parcurve REQUIRED)' \
      'add_executable(from_parts from_parts.cpp)' 'target_link_libraries(from_parts parcurve::headers)' >"$work/CMakeLists.txt"
    for prefix in only-headers whole; do
      cmake -S "$work" -B "$work/build-$prefix" "${without[@]}" -DCMAKE_PREFIX_PATH="$work/$prefix"
      cmake --build "$work/build-$prefix"
      prints_two_g "$work/build-$prefix/from_parts"
    done
    ;;
  examples)
    cmake --install "$2" --prefix "$work/prefix"
    cmake -S "$work/prefix/share/doc/parcurve/examples" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
    cmake --build "$work/build" --parallel "$(nproc)"
    for name in ecdh oprf silent_payments pedersen; do "$work/build/$name"; done
    if [[ -d ${3:-} ]]; then
      [[ $("$work/build/oprf" "$3/oprf-rfc9497.json" | grep -c 'vectors agree') == 2 ]]
    fi
    # C alone: by pkg-config, and in a CMake project that has no C++.
    manual_program docs/c.md app.c >"$work/manual.c"
    for library in parcurve parcurve-shared; do
      read -ra flags < <(pkg-config --cflags --libs "$(find "$work/prefix" -name "$library.pc")")
      "${CC:-cc}" -std=c99 -pedantic -Wall -Wextra -Werror "$work/manual.c" "${flags[@]}" -o "$work/in_c"
      LD_LIBRARY_PATH=$(dirname "$(find "$work/prefix" -name libparcurve.a)") prints_two_g "$work/in_c"
    done
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(user C)' 'find_package(parcurve REQUIRED)' \
      'foreach(library parcurve shared)' "add_executable(in_c_\${library} manual.c)" \
      "target_link_libraries(in_c_\${library} parcurve::\${library})" 'endforeach()' >"$work/CMakeLists.txt"
    cmake -S "$work" -B "$work/c" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
    cmake --build "$work/c"
    prints_two_g "$work/c/in_c_parcurve"
    prints_two_g "$work/c/in_c_shared"
    ;;
  fetched)
    # Unoptimised, because this is about the build's wiring and optimising takes minutes.
    build_user_project -DPARCURVE_GIT_URL="file://$root" -DPARCURVE_GIT_TAG="$(git -C "$root" rev-parse HEAD)" \
      -DCMAKE_BUILD_TYPE=None -DPARCURVE_MENU_FIELDS=0 -DPARCURVE_LOOPED_KERNELS=ON \
      -DCMAKE_CXX_FLAGS='-ftrapv -fsanitize=signed-integer-overflow -DPARCURVE_VERIFY'
    # Those flags add checks that branch on secrets, which must not reach the library.
    if grep -aqE '__ubsan_handle|__(add|sub|mul)v[sd]i3|a bound does not hold' "$(find "$work/build" -name libparcurve.a)"; then
      fail "the parent project's flags reached the library"
    fi
    ;;
  *) exit 2 ;;
esac
