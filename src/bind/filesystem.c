/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#include "bind/filesystem.h"

#include <errno.h>
#include <stdbool.h>

#ifndef _WIN32

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *latch_open_file(const char *path, const char *mode) {
  return fopen(path, mode);
}

/* Makes a file beside `path` that no other thread or process has, and gives its name. */
static FILE *create_temporary(const char *path, char *name) {
  for (int number = 1;; number++) {
    errno = ENAMETOOLONG;
    if (snprintf(name, PATH_MAX, "%s.%d.tmp", path, number) >= PATH_MAX) return NULL;
    FILE *file = fopen(name, "wbx");
    if (file || errno != EEXIST) return file;
  }
}

/* Closes the file. `old` is the one that it will replace, or NULL. */
static int write_whole(FILE *file, const struct stat *old, const char *contents, size_t length) {
  /* Some file systems have no permissions to keep. */
  if (old) (void)fchmod(fileno(file), old->st_mode);
  bool written =
      fwrite(contents, 1, length, file) == length && fflush(file) == 0 && fsync(fileno(file)) == 0;
  int error = written ? 0 : errno;
  return fclose(file) != 0 && !error ? errno : error;
}

/* A link only resolves once its file is there. An empty file reads as a missing one does. */
static int create_linked_file(const char *path) {
  struct stat info;
  if (stat(path, &info) == 0 || lstat(path, &info) != 0) return 0;
  FILE *file = fopen(path, "ab");
  return file && fclose(file) == 0 ? 0 : errno;
}

/* A link keeps pointing at the file, and a device or folder is never replaced by one. */
int latch_replace_file(const char *path, const char *contents, size_t length) {
  char target[PATH_MAX];
  char temporary[PATH_MAX];
  struct stat old;
  int error = create_linked_file(path);
  if (error) return error;
  bool exists = realpath(path, target) && stat(target, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
  if (exists && access(target, W_OK) != 0) return errno;
  if (exists) path = target;
  FILE *file = create_temporary(path, temporary);
  if (!file) return errno;
  error = write_whole(file, exists ? &old : NULL, contents, length);
  if (!error && rename(temporary, path) != 0) error = errno;
  if (error) (void)remove(temporary);
  return error;
}

#else
/* Windows's C library reads paths in the ANSI code page, and its rename never replaces a file. */

#include <io.h>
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
