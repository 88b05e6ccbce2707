#!/usr/bin/env bash
# What the scripts share. It leaves them in a scratch folder, with a copy of the sources.
set -euo pipefail
folder=$(CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
rtl=(rtl/{instruction_set,design,controller,register_file,field_adder,{prime,carry_save,binary}_multiplier}.vhd
  rtl/{data_path,arbiter,core_group,scalar_multiplier}.vhd)

need() {
  for tool; do
    command -v "$tool" >/dev/null || { echo "$0 needs $tool, which is not installed" >&2 && exit 2; }
  done
}

# Shows a tool's output only if it fails.
quietly() { "$@" >log 2>&1 </dev/null || { tail -n 40 log >&2 && exit 2; }; }

# The other tools read Verilog. GHDL 2.0 writes a wide constant in quotes, which they would take for text.
# The arguments are the top entity, and any file that it needs beside the design.
write_verilog() {
  local top=$1
  ghdl --synth --std=08 --no-formal --out=verilog "${rtl[@]}" "${@:2}" -e "$top" >netlist 2>log ||
    { cat log >&2 && exit 2; }
  awk -F '"' -v OFS= -v base="'b" '{ for (i = 2; i < NF; i += 2) $i = length($i) base $i; print }' netlist >"$top.v"
}

# Verilator cannot build under a path with spaces, and the tools leave files behind.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$folder"/{rtl,sim,test} "$scratch"
cd "$scratch"
