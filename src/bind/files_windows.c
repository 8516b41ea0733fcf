/* The C library there reads paths in the ANSI code page, and its rename never replaces a file. */
#include "bind/filesystem.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <windows.h>

enum { PATH_UNITS = 4096, SUFFIX_UNITS = 16 };

static bool widen(const char *path, wchar_t *wide) {
  errno = EINVAL;
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_UNITS) > 0;
}

FILE *latch_open_file(const char *path, const char *mode) {
  wchar_t wide[PATH_UNITS];
  return widen(path, wide) ? _wfopen(wide, (wchar_t[]){(wchar_t)mode[0], L'b', 0}) : NULL;
}

static int write_whole(const wchar_t *path, const char *contents, size_t length) {
  FILE *file = _wfopen(path, L"wb");
  if (!file) return errno;
  bool written = fwrite(contents, 1, length, file) == length && fflush(file) == 0 &&
                 _commit(_fileno(file)) == 0;
  int error = written ? 0 : errno;
  return fclose(file) != 0 && !error ? errno : error;
}

int latch_replace_file(const char *path, const char *contents, size_t length) {
  wchar_t target[PATH_UNITS];
  wchar_t temporary[PATH_UNITS + SUFFIX_UNITS];
  if (!widen(path, target)) return errno;
  /* No other thread, of any process, has this id. */
  swprintf(temporary, PATH_UNITS + SUFFIX_UNITS, L"%ls.%lu.tmp", target, GetCurrentThreadId());
  int error = write_whole(temporary, contents, length);
  DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  if (!error && !MoveFileExW(temporary, target, flags)) error = EACCES;
  if (error) _wremove(temporary);
  return error;
}

#endif
