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

# with_wine COMMAND...: runs it with Wine ready. It needs a display.
with_wine() (
  trap 'wineserver --kill' EXIT # only the one that serves WINEPREFIX
  export SDL_VIDEODRIVER=windows
  quietly wine wineboot --init
  "$@"
)
