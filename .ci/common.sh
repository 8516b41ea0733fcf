# shellcheck shell=bash
# Set-up shared by the project's scripts, to be sourced. Progress goes to standard error.
#
#   LATCH_ROOT    the checkout
#   LATCH_BUILD   the build folder for Lua 5.4, by default .build; LuaJIT's is luajit/ inside it

LATCH_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
LATCH_BUILD=${LATCH_BUILD:-$LATCH_ROOT/.build}
[[ $LATCH_BUILD == /* ]] || LATCH_BUILD=$PWD/$LATCH_BUILD
export LATCH_ROOT LATCH_BUILD
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# Lua 5.4 prefers the variables that name its version; LuaJIT and LÖVE read the plain ones.
latch_scripts="$LATCH_ROOT/lua/?.lua;$LATCH_ROOT/lua/?/init.lua;$LATCH_ROOT/?.lua"
export LUA_PATH_5_4="$latch_scripts;${LUA_PATH_5_4:-${LUA_PATH:-;}}"
export LUA_CPATH_5_4="$LATCH_BUILD/?.so;${LUA_CPATH_5_4:-${LUA_CPATH:-;}}"
export LUA_PATH="$latch_scripts;${LUA_PATH:-;}"
export LUA_CPATH="$LATCH_BUILD/luajit/?.so;${LUA_CPATH:-;}"

# Debian's and Ubuntu's names.
# shellcheck disable=SC2034
{
  BUILD_PACKAGES=(gcc libc6-dev cmake make lua5.4 liblua5.4-dev libsdl2-dev)
  LUAJIT_PACKAGES=(luajit libluajit-5.1-dev)
  EXAMPLE_PACKAGES=("${BUILD_PACKAGES[@]}" libsdl2-gfx-dev)
  SPEC_PACKAGES=("${EXAMPLE_PACKAGES[@]}" "${LUAJIT_PACKAGES[@]}"
    lua-busted love xvfb xdotool libxtst-dev x11-xkb-utils)
}

# need_packages NAME...: installs those that are missing. Without apt it only names them.
need_packages() (
  if ! command -v apt-get >/dev/null; then
    echo "latch: if what follows fails, install your system's equivalents of: $*" >&2
    return
  fi
  local name installed missing=() as_root=()
  # apt refuses to run twice at once.
  exec 4</var/lib/dpkg
  flock 4
  installed=$(dpkg-query --show --showformat '${db:Status-Status}:${Package}\n')
  for name; do
    grep -qxF "installed:$name" <<<"$installed" || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  echo "latch: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq 4<&- || true # an unrelated source may be down
  if ! quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}" 4<&-; then
    echo "latch: that failed; as root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
)

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# conda_environment FOLDER PACKAGE...
conda_environment() {
  [[ -d $1 ]] && return
  echo "latch: installing ${*:2} from conda-forge" >&2
  quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# debian_source PACKAGE FOLDER: unpacks it as FOLDER/PACKAGE, from the system's own mirror, but with
# lists that are kept apart.
debian_source() (
  local apt=$2/apt
  rm -rf "$apt" "${2:?}/$1"
  mkdir -p "$apt"/{lists/partial,none}
  cd "$apt" || exit
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    "Origin: Debian" "Identifier: Packages" "Component: main" | sort -u >sources.list
  local options=(-o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt")
  quietly apt-get "${options[@]}" update
  quietly apt-get "${options[@]}" source "$1"
  mv "$1"-*/ "$2/$1"
)

# project_files PATTERN...: the files that git tracks or would add, from the top folder.
project_files() {
  git -C "$LATCH_ROOT" ls-files --cached --others --exclude-standard -- "$@" |
    grep -vxFf <(git -C "$LATCH_ROOT" ls-files --deleted)
}

# build_in FOLDER CMAKE_OPTION...
build_in() {
  local folder=$1
  shift
  [[ -d $folder/CMakeFiles ]] || echo "latch: building in $folder" >&2
  quietly cmake -S "$LATCH_ROOT" -B "$folder" -DCMAKE_{RULE,TARGET}_MESSAGES=OFF "$@" &&
    quietly cmake --build "$folder"
}

# build_latch CMAKE_OPTION...
build_latch() {
  build_in "$LATCH_BUILD" "$@"
}

# build_latch_for_luajit CMAKE_OPTION...
build_latch_for_luajit() {
  build_in "$LATCH_BUILD/luajit" -DLATCH_LUAJIT=ON -DLATCH_STATIC=OFF "$@"
}

# unpack_release COMMIT: prints the folder that holds the files of that commit.
unpack_release() {
  local folder=$LATCH_BUILD/releases/$1
  if [[ ! -f $folder/CMakeLists.txt ]]; then
    if ! git -C "$LATCH_ROOT" cat-file -e "$1" 2>/dev/null; then
      echo "latch: release $1 is not in this clone; run: git fetch --unshallow" >&2
      return 1
    fi
    mkdir -p "$folder"
    git -C "$LATCH_ROOT" archive "$1" | tar --extract --directory "$folder"
  fi
  echo "$folder"
}

# on_own_display COMMAND...: runs the command on an Xvfb that lasts as long as it does.
on_own_display() (
  # Xvfb picks a free display, and prints its number once it is ready.
  exec 3< <(exec Xvfb -displayfd 1 -screen 0 1280x1024x24 -nolisten tcp -noreset 2>/dev/null)
  server=$!
  trap 'kill "$server" 2>/dev/null' EXIT
  if ! read -r number <&3; then
    echo "latch: Xvfb did not start" >&2
    exit 1
  fi
  unset WAYLAND_DISPLAY
  DISPLAY=:$number SDL_VIDEODRIVER=x11 "$@" 3<&-
)
