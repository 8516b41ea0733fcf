#include "backend/mappings.h"

#include <ctype.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define PLATFORM_FIELD "platform:"

/* Copies the next line, trimmed, and moves past it. One too long for a mapping reads as empty. */
static bool next_line(const char **cursor, char line[LATCH_MAPPING_BYTES]) {
  const char *start = *cursor;
  if (!*start) return false;
  const char *end = start + strcspn(start, "\r\n");
  *cursor = *end ? end + 1 : end;
  if (strncmp(start, BYTE_ORDER_MARK, 3) == 0) start += 3;
  start += strspn(start, " \t");
  while (start < end && strchr(" \t,", end[-1])) end--;
  size_t length = end - start < LATCH_MAPPING_BYTES - 1 ? (size_t)(end - start) : 0;
  memcpy(line, start, length);
  memcpy(line + length, ",", sizeof ",");
  return true;
}

static bool has_guid(const char *line) {
  return strspn(line, "0123456789abcdefABCDEF") == LATCH_GUID_DIGITS &&
         line[LATCH_GUID_DIGITS] == ',';
}

/* GUID,name,field:value,... */
static bool is_mapping(const char *line) {
  if (!has_guid(line) && strncmp(line, "xinput,", 7) != 0 && strncmp(line, "default,", 8) != 0)
    return false;
  const char *fields = strchr(strchr(line, ',') + 1, ',');
  return fields && strchr(fields, ':');
}

const char *latch_check_mappings(const char *text, size_t length) {
  if (length > LATCH_MOST_MAPPINGS_BYTES) return "it is larger than 8 MiB";
  if (strlen(text) != length) return "it is UTF-16 or binary; save it as UTF-8";
  for (char line[LATCH_MAPPING_BYTES]; next_line(&text, line);) {
    if (is_mapping(line)) return NULL;
  }
  return "no line is of the form GUID,name,a:b0,...";
}

/* `field` ends at a comma. */
static bool is_named(const char *field, const char *name) {
  for (; *name && tolower((unsigned char)*field) == tolower((unsigned char)*name); name++) field++;
  return !*name && *field == ',';
}

/* SDL2, SDL3 and LÖVE each have their own name for the Mac. */
static bool is_platform(const char *field, const char *platform) {
  if (!strstr(platform, "OS X") && strcmp(platform, "macOS") != 0) return is_named(field, platform);
  return is_named(field, "Mac OS X") || is_named(field, "macOS");
}

/* HIDAPI makes the mapping of a Nintendo pad itself, once that is plugged in. */
static bool is_left_to_hidapi(const char *line) {
  latch_guid guid = has_guid(line) ? latch_read_guid(line) : (latch_guid){0};
  return guid.vendor == LATCH_VENDOR_NINTENDO && latch_is_hidapi(guid);
}

bool latch_next_mapping(const char **cursor, const char *platform, char line[LATCH_MAPPING_BYTES]) {
  while (next_line(cursor, line)) {
    if (!is_mapping(line) || is_left_to_hidapi(line)) continue;
    char *field = strstr(line, PLATFORM_FIELD);
    if (!field) return true;
    if (!is_platform(field + strlen(PLATFORM_FIELD), platform)) continue;
    const char *rest = strchr(field, ',') + 1;
    memmove(field, rest, strlen(rest) + 1);
    return true;
  }
  return false;
}

bool latch_must_keep_mapping(const char *own) {
  return has_guid(own) &&
         (latch_read_guid(own).vendor == LATCH_VENDOR_NINTENDO || strstr(own, LATCH_LABELS_HINT));
}
