#!/usr/bin/env bash
# Runs a copy of tools/bootstrap among stand-ins for apt, CMake and the rest, which log their calls.
set -euo pipefail

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
mkdir -p "$work"/{stand-ins,project/tools,project/build/bin}
cp "$root/tools/bootstrap" "$work/project/tools"
cd "$work"

stand_in() {
  cat >"$1" <<<"#!/bin/sh
echo \"\${0##*/} \$*\" >>\"\$CALLS\"
$2"
  chmod +x "$1"
}

bootstrap() {
  : >calls
  status=0
  CALLS="$work/calls" PATH="$work/stand-ins:$PATH" project/tools/bootstrap "$@" >out 2>err || status=$?
}

stand_in stand-ins/dpkg-query 'case "$*" in *libtbb-dev) exit 1 ;; *) echo installed ;; esac'
stand_in stand-ins/apt-get 'echo noise'
stand_in stand-ins/id 'echo 1000'
stand_in stand-ins/sudo 'exec "$@"'
stand_in stand-ins/cmake 'echo noise'
stand_in stand-ins/ctest 'exit 8'
stand_in stand-ins/nvidia-smi 'exit 0'
stand_in project/build/bin/saturate 'printf "[%s]" "$@"; pwd; exit 1'
: >project/build/CMakeCache.txt

bootstrap run '--size=1 GiB' --info
expect test "$status" = 1
expect test "$(cat out)" = "[--size=1 GiB][--info]$work"
expect grep -qx 'bootstrap: installing libtbb-dev' err
expect grep -q '^sudo .*apt-get install .*recommends libtbb-dev$' calls
expect grep -q 'cuda-downloads' err

stand_in stand-ins/apt-get 'exit 100'
bootstrap run
expect test "$status" = 2
expect lacks '^cmake' calls

stand_in stand-ins/dpkg-query 'echo installed'
echo 'CMAKE_CUDA_COMPILER:FILEPATH=nvcc' >project/build/CMakeCache.txt
bootstrap test
expect test "$status" = 8
expect lacks apt-get calls
expect lacks cuda-downloads err

bootstrap build compare_results
expect test "$status" = 0
expect grep -q '^cmake --build .* --target compare_results$' calls

bootstrap
expect test "$status" = 2
expect grep -q usage err
