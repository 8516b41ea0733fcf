# shellcheck shell=bash
# What the checks for Windows share, to be sourced after common.sh. Libraries are cross-built once
# from Debian's sources, and kept in the build folder.
#
#   WINDOWS_BUILD    that folder
#   WINDOWS_PREFIX   where they are installed; programs and DLLs are in its bin/

WINDOWS_BUILD=$LATCH_BUILD/windows
WINDOWS_PREFIX=$WINDOWS_BUILD/prefix
WINDOWS_COMPILER=x86_64-w64-mingw32-gcc
WINDOWS_CMAKE=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$WINDOWS_COMPILER"
  -DCMAKE_{FIND_ROOT_PATH,PREFIX_PATH,INSTALL_PREFIX}"=$WINDOWS_PREFIX" -DCMAKE_BUILD_TYPE=Release)
# shellcheck disable=SC2034
WINDOWS_PACKAGES=(cmake make dpkg-dev {gcc,g++}-mingw-w64-x86-64-win32 wine wine64 xvfb xdotool)
export WINEPREFIX=$WINDOWS_BUILD/wine WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="

# Makes SDL2.dll, with only what input needs.
need_windows_sdl() {
  [[ -e $WINDOWS_PREFIX/bin/SDL2.dll ]] && return
  echo "latch: building SDL2 for Windows" >&2
  debian_source libsdl2 "$WINDOWS_BUILD/sources"
  quietly cmake -S "$WINDOWS_BUILD/sources/libsdl2" -B "$WINDOWS_BUILD/sdl" "${WINDOWS_CMAKE[@]}" \
    -DCMAKE_CXX_COMPILER="${WINDOWS_COMPILER%cc}++" -DCMAKE_C_FLAGS_RELEASE=-O0 \
    -DSDL_{STATIC,TEST,AUDIO,RENDER,DIRECTX,OPENGL,OPENGLES,VULKAN,ASSEMBLY}=OFF
  quietly cmake --build "$WINDOWS_BUILD/sdl" --target install
}

need_windows_lua() (
  [[ -e $WINDOWS_PREFIX/bin/lua.exe ]] && return
  echo "latch: building Lua for Windows" >&2
  debian_source lua5.4 "$WINDOWS_BUILD/sources"
  cd "$WINDOWS_BUILD/sources/lua5.4/src" || exit
  # Debian's luaconf.h includes this file, which its own build writes.
  echo '#define DEB_HOST_MULTIARCH "x86_64-w64-mingw32"' >lua5.4-deb-multiarch.h
  local file library=()
  for file in ./*.c; do
    [[ $file == ./lua.c || $file == ./luac.c ]] || library+=("$file")
  done
  cp ./*.h "$WINDOWS_PREFIX/include"
  local dll=$WINDOWS_PREFIX/bin/lua54.dll
  quietly "$WINDOWS_COMPILER" -DLUA_BUILD_AS_DLL -shared -o "$dll" "${library[@]}"
  quietly "$WINDOWS_COMPILER" -o "$WINDOWS_PREFIX/bin/lua.exe" lua.c "$dll"
)

# build_latch_for_windows NAME...: installs latch, and these modules of spec/native, where lua.exe
# looks: scripts in lua/ beside it, and C modules beside it.
build_latch_for_windows() {
  local name include=$WINDOWS_PREFIX/include bin=$WINDOWS_PREFIX/bin
  need_windows_sdl
  need_windows_lua
  build_in "$WINDOWS_BUILD/latch" "${WINDOWS_CMAKE[@]}" -DLATCH_WERROR=ON \
    -DLATCH_LUA_INCLUDE_DIR="$include" -DLATCH_LUA_LIBRARY="$bin/lua54.dll" \
    -DLATCH_INSTALL_CMODDIR=bin -DLATCH_INSTALL_LMODDIR=bin/lua
  quietly cmake --install "$WINDOWS_BUILD/latch"
  for name; do
    "$WINDOWS_COMPILER" -shared -I "$include" -I "$include/SDL2" -o "$bin/spec_$name.dll" \
      "$LATCH_ROOT/spec/native/$name.c" "$bin/lua54.dll" "$bin/SDL2.dll"
  done
}

# with_wine COMMAND...: runs it with Wine ready. It needs a display.
with_wine() (
  trap 'wineserver --kill; wineserver --wait' EXIT # only the one that serves WINEPREFIX
  export SDL_VIDEODRIVER=windows
  # Otherwise Wine's services stop after each program. They keep their output open, so it is a file.
  local log=$WINDOWS_BUILD/wine.log
  mkdir -p "$WINEPREFIX"
  { wineserver --persistent && wine wineboot; } &>"$log" </dev/null || { cat "$log" >&2 && exit 1; }
  "$@"
)
