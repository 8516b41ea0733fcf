# shellcheck shell=bash
# What the checks of the bundle share, to be sourced. They run in a folder outside the checkout.
# shellcheck source=.ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../.ci/common.sh"
unset LUA_PATH LUA_CPATH LUA_PATH_5_4 LUA_CPATH_5_4

# shellcheck disable=SC2034
shipped=$LATCH_ROOT/spec/package/shipped
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
# With no display SDL tries Wayland, whose library prints an error if this is unset.
export XDG_RUNTIME_DIR=$scratch

# Sets $bundle to a folder that holds latch/ and latch.zip. They are kept until a source changes.
make_bundle() {
  need_packages "${BUILD_PACKAGES[@]}" "${LUAJIT_PACKAGES[@]}" libxi-dev pkg-config unzip zip
  conda_environment "$LATCH_BUILD/ci/zig" zig=0.15
  bundle=$LATCH_BUILD/bundle
  local zip=$bundle/latch.zip
  [[ -e $zip && -z $(find "$LATCH_ROOT"/{src,lua,rockspec,examples/love,LICENSE} -newer "$zip") ]] && return
  ZIG=$LATCH_BUILD/ci/zig/bin/zig ZIG_GLOBAL_CACHE_DIR=$LATCH_BUILD/ci/zig-cache \
    quietly "$LATCH_ROOT/rockspec/bundle" "$bundle"
}

# expect WANTED COMMAND...: all that the command prints must match the shell pattern.
expect() {
  local output
  output=$("${@:2}" 2>&1) || true
  # shellcheck disable=SC2053
  [[ $output == $1 ]] && return
  printf '%s printed\n  %s\ninstead of\n  %s\n' "${*:2}" "$output" "$1" >&2
  return 1
}

# run_checks NAME...: each check_NAME, in a new folder.
run_checks() {
  local check
  for check; do
    printf '%s: ' "$check"
    mkdir "$scratch/$check"
    cd "$scratch/$check" || return
    export XDG_DATA_HOME=$PWD/data
    "check_$check"
  done
}
