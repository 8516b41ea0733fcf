#include "backend/sdl/pads/mappings.h"

#include "backend/sdl/pads/model.h"

enum { MAX_FILE_BYTES = 8 << 20, LINE_BYTES = 2048, GUID_DIGITS = 32 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define PLATFORM_FIELD "platform:"

/* Copies the next line, trimmed, and moves past it. One too long for a mapping reads as empty. */
static bool next_line(const char **cursor, char line[LINE_BYTES]) {
  const char *start = *cursor;
  if (!*start) return false;
  const char *end = start;
  while (*end && *end != '\n' && *end != '\r') end++;
  *cursor = *end ? end + 1 : end;
  if (SDL_strncmp(start, BYTE_ORDER_MARK, 3) == 0) start += 3;
  while (start < end && SDL_isspace((unsigned char)*start)) start++;
  while (start < end && SDL_isspace((unsigned char)end[-1])) end--;
  size_t length = end - start < LINE_BYTES ? (size_t)(end - start) : 0;
  SDL_memcpy(line, start, length);
  line[length] = '\0';
  return true;
}

static bool has_guid(const char *line) {
  int digits = 0;
  while (SDL_isxdigit((unsigned char)line[digits])) digits++;
  return digits == GUID_DIGITS && line[digits] == ',';
}

static SDL_JoystickGUID guid_of(const char *line) {
  char digits[GUID_DIGITS + 1];
  SDL_strlcpy(digits, line, sizeof digits);
  return SDL_JoystickGetGUIDFromString(digits);
}

/* GUID,name,field:value,... */
static bool is_mapping(const char *line) {
  if (!has_guid(line) && SDL_strncmp(line, "xinput,", 7) && SDL_strncmp(line, "default,", 8)) {
    return false;
  }
  const char *fields = SDL_strchr(SDL_strchr(line, ',') + 1, ',');
  return fields && SDL_strchr(fields, ':');
}

static bool is_for_this_platform(const char *line) {
  const char *platform = SDL_strstr(line, PLATFORM_FIELD);
  if (!platform) return true;
  platform += sizeof PLATFORM_FIELD - 1;
  size_t length = SDL_strlen(SDL_GetPlatform());
  return SDL_strncasecmp(platform, SDL_GetPlatform(), length) == 0 &&
         (platform[length] == ',' || platform[length] == '\0');
}

static bool is_nintendo(SDL_JoystickGUID guid) {
  return (guid.data[4] | guid.data[5] << 8) == LATCH_VENDOR_NINTENDO;
}

/* A line does not say whether its A is the label or the place. So where the two differ, a mapping
 * of SDL's own stays. These are the GUIDs of such mappings. */
typedef struct {
  SDL_JoystickGUID *guids;
  int count;
} guarded_mappings;

/* SDL's look-up by GUID would also match other versions of a device, so this reads its list. */
static guarded_mappings list_guarded(void) {
  int total = SDL_GameControllerNumMappings();
  guarded_mappings guarded = {SDL_malloc((size_t)SDL_max(total, 1) * sizeof *guarded.guids), 0};
  for (int index = 0; guarded.guids && index < total; index++) {
    char *line = SDL_GameControllerMappingForIndex(index);
    if (line && has_guid(line)) {
      SDL_JoystickGUID guid = guid_of(line);
      if (is_nintendo(guid) || SDL_strstr(line, SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS)) {
        guarded.guids[guarded.count++] = guid;
      }
    }
    SDL_free(line);
  }
  return guarded;
}

/* HIDAPI makes its mapping only once the pad is plugged in. */
static bool could_move_buttons(const char *line, guarded_mappings guarded) {
  if (!has_guid(line)) return false;
  SDL_JoystickGUID guid = guid_of(line);
  for (int index = 0; index < guarded.count; index++) {
    if (SDL_memcmp(&guid, &guarded.guids[index], sizeof guid) == 0) return true;
  }
  return is_nintendo(guid) && latch_sdl_is_hidapi(guid);
}

void latch_sdl_add_mappings(const char *text) {
  guarded_mappings guarded = list_guarded();
  char line[LINE_BYTES];
  while (next_line(&text, line)) {
    if (!is_mapping(line) || !is_for_this_platform(line)) continue;
    if (could_move_buttons(line, guarded)) continue;
    /* SDL may append a field of its own, and takes the comma before it for granted. */
    if (line[SDL_strlen(line) - 1] != ',') SDL_strlcat(line, ",", sizeof line);
    SDL_GameControllerAddMapping(line);
  }
  SDL_free(guarded.guids);
}

static bool has_mapping(const char *text) {
  char line[LINE_BYTES];
  while (next_line(&text, line)) {
    if (is_mapping(line)) return true;
  }
  return false;
}

/* What is wrong with the text, or NULL. */
static const char *check(const char *text, size_t length) {
  if (length > MAX_FILE_BYTES) return "it is larger than 8 MiB";
  if (SDL_strlen(text) != length) return "it is UTF-16 or binary; save it as UTF-8";
  return has_mapping(text) ? NULL : "no line is of the form GUID,name,a:b0,...";
}

/* `text` ends in a zero byte. */
static const char *keep(char **kept, const char *text, size_t length) {
  const char *problem = check(text, length);
  if (problem) return problem;
  *kept = SDL_strdup(text);
  return *kept ? NULL : "not enough memory";
}

/* The size of a pipe or a folder means nothing, so it reads up to the limit. */
static const char *read_file(char **kept, const char *path) {
  SDL_RWops *file = SDL_RWFromFile(path, "rb");
  if (!file) return "the file is missing or cannot be opened";
  char *text = SDL_malloc(MAX_FILE_BYTES + 2);
  const char *problem = "not enough memory";
  if (text) {
    size_t length = SDL_RWread(file, text, 1, MAX_FILE_BYTES + 1);
    text[length] = '\0';
    problem = keep(kept, text, length);
  }
  SDL_free(text);
  SDL_RWclose(file);
  return problem;
}

const char *latch_sdl_read_mappings(const latch_platform_options *options, char **text) {
  if (!options->mappings_text) return read_file(text, options->mappings);
  return keep(text, options->mappings_text, options->mappings_bytes);
}
