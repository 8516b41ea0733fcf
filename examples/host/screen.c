#include "screen.h"

#include <SDL2_gfxPrimitives.h>
#include <lauxlib.h>

#define SCREEN_TYPE "host.screen"

/* Every drawing method takes its colour first, as 0xRRGGBB. This selects it. */
static SDL_Renderer *start_drawing(lua_State *L, SDL_Color *colour) {
  SDL_Renderer *renderer = *(SDL_Renderer **)luaL_checkudata(L, 1, SCREEN_TYPE);
  luaL_argcheck(L, renderer, 1, "the screen is closed");
  lua_Integer rgb = luaL_checkinteger(L, 2);
  *colour = (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, SDL_ALPHA_OPAQUE};
  SDL_SetRenderDrawColor(renderer, colour->r, colour->g, colour->b, colour->a);
  return renderer;
}

/* SDL2_gfx adds 16-bit coordinates up, so they are kept well inside that range. */
static Sint16 units_at(lua_State *L, int index) {
  double units = SDL_floor(luaL_checknumber(L, index) + 0.5);
  return (Sint16)(units > -8000 ? SDL_min(units, 8000) : -8000);
}

static SDL_Rect rectangle_at(lua_State *L, int index) {
  return (SDL_Rect){units_at(L, index), units_at(L, index + 1), units_at(L, index + 2),
                    units_at(L, index + 3)};
}

static int clear(lua_State *L) {
  SDL_Color colour;
  SDL_RenderClear(start_drawing(L, &colour));
  return 0;
}

static int fill(lua_State *L) {
  SDL_Color colour;
  SDL_Rect area = rectangle_at(L, 3);
  SDL_RenderFillRect(start_drawing(L, &colour), &area);
  return 0;
}

static int outline(lua_State *L) {
  SDL_Color colour;
  SDL_Rect area = rectangle_at(L, 3);
  SDL_RenderDrawRect(start_drawing(L, &colour), &area);
  return 0;
}

static int line(lua_State *L) {
  SDL_Color colour;
  SDL_RenderDrawLine(start_drawing(L, &colour), units_at(L, 3), units_at(L, 4), units_at(L, 5),
                     units_at(L, 6));
  return 0;
}

static int disc(lua_State *L) {
  SDL_Color colour;
  SDL_Renderer *renderer = start_drawing(L, &colour);
  filledCircleRGBA(renderer, units_at(L, 3), units_at(L, 4), units_at(L, 5), colour.r, colour.g,
                   colour.b, colour.a);
  return 0;
}

static int text(lua_State *L) {
  SDL_Color colour;
  SDL_Renderer *renderer = start_drawing(L, &colour);
  Sint16 x = units_at(L, 3), y = units_at(L, 4);
  size_t bytes;
  const char *utf8 = luaL_checklstring(L, 5, &bytes);
  /* The font is the IBM PC's. */
  char *glyphs = SDL_iconv_string("CP437//TRANSLIT", "UTF-8", utf8, bytes + 1);
  stringRGBA(renderer, x, y, glyphs ? glyphs : utf8, colour.r, colour.g, colour.b, colour.a);
  SDL_free(glyphs);
  return 0;
}

static int show(lua_State *L) {
  SDL_RenderPresent(*(SDL_Renderer **)luaL_checkudata(L, 1, SCREEN_TYPE));
  return 0;
}

static int close_screen(lua_State *L) {
  SDL_Renderer **renderer = luaL_checkudata(L, 1, SCREEN_TYPE);
  if (!*renderer) return 0;
  gfxPrimitivesSetFont(NULL, 0, 0); /* drops the glyphs' textures, which are this renderer's */
  SDL_DestroyRenderer(*renderer);
  *renderer = NULL;
  return 0;
}

void screen_push(lua_State *L, SDL_Window *window) {
  static const luaL_Reg methods[] = {
      {"clear", clear}, {"fill", fill}, {"outline", outline},    {"line", line}, {"disc", disc},
      {"text", text},   {"show", show}, {"close", close_screen}, {NULL, NULL}};
  SDL_Renderer **renderer = lua_newuserdata(L, sizeof(SDL_Renderer *));
  *renderer = NULL;
  if (luaL_newmetatable(L, SCREEN_TYPE)) {
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, close_screen);
    lua_setfield(L, -2, "__gc");
  }
  lua_setmetatable(L, -2);
  *renderer = SDL_CreateRenderer(window, -1, 0);
  if (!*renderer || SDL_RenderSetLogicalSize(*renderer, SCREEN_WIDTH, SCREEN_HEIGHT) != 0) {
    luaL_error(L, "cannot draw: %s", SDL_GetError());
  }
}
