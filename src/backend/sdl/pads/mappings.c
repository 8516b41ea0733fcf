#include "backend/sdl/pads/mappings.h"

#include "backend/mappings.h"

/* The GUIDs of SDL's own mappings that have to stay. */
typedef struct {
  SDL_JoystickGUID *guids;
  int count;
} kept_mappings;

static SDL_JoystickGUID guid_of(const char *line) {
  char digits[LATCH_GUID_DIGITS + 1];
  SDL_strlcpy(digits, line, sizeof digits);
  return SDL_JoystickGetGUIDFromString(digits);
}

/* SDL's look-up by GUID would also match other versions of a device, so this reads its list. */
static kept_mappings list_kept(void) {
  int total = SDL_GameControllerNumMappings();
  kept_mappings kept = {SDL_malloc((size_t)SDL_max(total, 1) * sizeof *kept.guids), 0};
  for (int index = 0; kept.guids && index < total; index++) {
    char *own = SDL_GameControllerMappingForIndex(index);
    if (own && latch_must_keep_mapping(own)) kept.guids[kept.count++] = guid_of(own);
    SDL_free(own);
  }
  return kept;
}

static bool is_kept(kept_mappings kept, SDL_JoystickGUID guid) {
  for (int index = 0; index < kept.count; index++) {
    if (memcmp(&guid, &kept.guids[index], sizeof guid) == 0) return true;
  }
  return false;
}

void latch_sdl_add_mappings(const char *text) {
  kept_mappings kept = list_kept();
  for (char line[LATCH_MAPPING_BYTES]; latch_next_mapping(&text, SDL_GetPlatform(), line);) {
    if (!is_kept(kept, guid_of(line))) SDL_GameControllerAddMapping(line);
  }
  SDL_free(kept.guids);
}

/* `text` ends in a zero byte. */
static const char *copy(char **copied, const char *text, size_t length) {
  const char *problem = latch_check_mappings(text, length);
  if (problem) return problem;
  *copied = SDL_strdup(text);
  return *copied ? NULL : "not enough memory";
}

/* The size of a pipe or a folder means nothing, so it reads up to the limit. */
static const char *read_file(char **copied, const char *path) {
  SDL_RWops *file = SDL_RWFromFile(path, "rb");
  if (!file) return "the file is missing or cannot be opened";
  char *text = SDL_malloc(LATCH_MOST_MAPPINGS_BYTES + 2);
  const char *problem = "not enough memory";
  if (text) {
    size_t length = SDL_RWread(file, text, 1, LATCH_MOST_MAPPINGS_BYTES + 1);
    text[length] = '\0';
    problem = copy(copied, text, length);
  }
  SDL_free(text);
  SDL_RWclose(file);
  return problem;
}

const char *latch_sdl_read_mappings(const latch_platform_options *options, char **text) {
  if (!options->mappings_text) return read_file(text, options->mappings);
  return copy(text, options->mappings_text, options->mappings_bytes);
}
