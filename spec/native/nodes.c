/* spec_nodes: device nodes that a spec scripts, for SDL's real drivers to open. umockdev gives each
 * its udev entries, and this library, which must be preloaded ahead of umockdev's, plays the
 * kernel: each open of a node gets a socket of its own, and ioctls and writes get canned answers.
 */
#define _GNU_SOURCE /* NOLINT: the C library reads it, for RTLD_NEXT */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <umockdev.h>
#include <unistd.h>

#include "module.h"

#define NODE_TYPE "spec_nodes.node"

enum { MOST_NODES = 12, MOST_READERS = 8, MOST_RULES = 96, PACKET_BYTES = 128, ANY_BYTE = '?' };

typedef struct {
  size_t length;
  char bytes[PACKET_BYTES];
} packet;

/* A request is what was written, or else an ioctl's type and number and then its argument. */
typedef struct {
  bool is_for_ioctl;
  packet request_start, answer;
} rule;

typedef struct {
  int own_end, drivers_end;
} reader;

typedef struct {
  char path[PACKET_BYTES]; /* empty while the place is free */
  int socket_type;
  packet greeting;
  int reader_count, rule_count;
  reader readers[MOST_READERS];
  rule rules[MOST_RULES];
  GQueue requests; /* of packets that the spec has not taken yet */
} node;

/* SDL writes to pads from a thread of its own. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static node nodes[MOST_NODES];
static UMockdevTestbed *testbed;

#define NEXT(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static void broadcast(const node *device, const char *bytes, size_t length) {
  for (int index = 0; index < device->reader_count; index++) {
    send(device->readers[index].own_end, bytes, length, MSG_DONTWAIT | MSG_NOSIGNAL);
  }
}

static bool starts_with(const packet *request, const packet *start) {
  for (size_t index = 0; index < start->length; index++) {
    if (start->bytes[index] != ANY_BYTE && start->bytes[index] != request->bytes[index]) {
      return false;
    }
  }
  return true;
}

static const packet *answer_to(const node *device, bool is_ioctl, const packet *request) {
  for (const rule *each = device->rules; each < device->rules + device->rule_count; each++) {
    if (each->is_for_ioctl == is_ioctl && starts_with(request, &each->request_start)) {
      return &each->answer;
    }
  }
  return NULL;
}

static void append(packet *to, const void *bytes, size_t length) {
  length = MIN(length, PACKET_BYTES - to->length);
  memcpy(to->bytes + to->length, bytes, length);
  to->length += length;
}

static node *node_at(const char *path) {
  for (node *device = nodes; device < nodes + MOST_NODES; device++) {
    if (*path && strcmp(device->path, path) == 0) return device;
  }
  return NULL;
}

static reader *reader_of(int descriptor, node **device) {
  for (*device = nodes; *device < nodes + MOST_NODES; ++*device) {
    for (int index = 0; index < (*device)->reader_count; index++) {
      if ((*device)->readers[index].drivers_end == descriptor) return &(*device)->readers[index];
    }
  }
  *device = NULL;
  return NULL;
}

static int add_reader(node *device, int flags) {
  int ends[2];
  int type = device->socket_type | SOCK_CLOEXEC | (flags & O_NONBLOCK ? SOCK_NONBLOCK : 0);
  if (device->reader_count == MOST_READERS || socketpair(AF_UNIX, type, 0, ends) != 0) return -1;
  device->readers[device->reader_count++] = (reader){ends[0], ends[1]};
  if (device->greeting.length) send(ends[0], device->greeting.bytes, device->greeting.length, 0);
  return ends[1];
}

/* The C library's calls. Their parameters have reserved names in its headers. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

SPEC_EXPORT int open(const char *path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  int mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(arguments, int) : 0; /* NOLINT: it is started */
  va_end(arguments);
  pthread_mutex_lock(&lock);
  node *device = node_at(path);
  int descriptor = device ? add_reader(device, flags) : -1;
  pthread_mutex_unlock(&lock);
  if (device) return descriptor;
  /* SDL3 tries each event device for forces, and umockdev would keep a socket for each miss. */
  if (!g_str_has_prefix(path, "/dev/input/event")) return NEXT(open)(path, flags, mode);
  errno = ENOENT;
  return -1;
}

SPEC_EXPORT int open64(const char *path, int flags, ...) __attribute__((alias("open")));

SPEC_EXPORT int close(int descriptor) {
  node *device;
  pthread_mutex_lock(&lock);
  reader *leaving = reader_of(descriptor, &device);
  if (leaving) {
    NEXT(close)(leaving->own_end);
    *leaving = device->readers[--device->reader_count];
  }
  pthread_mutex_unlock(&lock);
  return NEXT(close)(descriptor);
}

SPEC_EXPORT ssize_t write(int descriptor, const void *bytes, size_t length) {
  node *device;
  pthread_mutex_lock(&lock);
  if (reader_of(descriptor, &device)) {
    packet *request = g_new0(packet, 1);
    append(request, bytes, length);
    g_queue_push_tail(&device->requests, request);
    const packet *answer = answer_to(device, false, request);
    if (answer) broadcast(device, answer->bytes, answer->length);
  }
  pthread_mutex_unlock(&lock);
  if (device) return (ssize_t)length;
  /* A write to a node that is gone raises no signal. */
  ssize_t sent = send(descriptor, bytes, length, MSG_NOSIGNAL);
  return sent < 0 && errno == ENOTSOCK ? NEXT(write)(descriptor, bytes, length) : sent;
}

static int answer_ioctl(node *device, unsigned long command, void *argument) {
  packet request = {2, {(char)_IOC_TYPE(command), (char)_IOC_NR(command)}};
  size_t size = _IOC_SIZE(command);
  bool is_by_value = size <= sizeof(int) && _IOC_DIR(command) == _IOC_WRITE;
  if (_IOC_DIR(command) & _IOC_WRITE && !is_by_value) append(&request, argument, size);
  if (is_by_value) append(&request, &(int){(int)(intptr_t)argument}, sizeof(int));
  const packet *answer = answer_to(device, true, &request);
  if (!answer) {
    errno = EINVAL;
    return -1;
  }
  if (_IOC_DIR(command) == _IOC_WRITE) {
    g_queue_push_tail(&device->requests, g_memdup2(&request, sizeof request));
  } else {
    memset(argument, 0, size);
  }
  if (!is_by_value) memcpy(argument, answer->bytes, MIN(answer->length, size));
  return (int)MIN(answer->length, size);
}

SPEC_EXPORT int ioctl(int descriptor, unsigned long command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  node *device;
  pthread_mutex_lock(&lock);
  int result = reader_of(descriptor, &device) ? answer_ioctl(device, command, argument) : 0;
  pthread_mutex_unlock(&lock);
  return device ? result : NEXT(ioctl)(descriptor, command, argument);
}

/* SDL3 tells nodes apart by their device numbers, and a socket has none. */
SPEC_EXPORT int fstat(int descriptor, struct stat *status) {
  int result = NEXT(fstat)(descriptor, status);
  node *device;
  pthread_mutex_lock(&lock);
  if (reader_of(descriptor, &device)) status->st_rdev = g_str_hash(device->path);
  pthread_mutex_unlock(&lock);
  return result;
}

/* What programs call in its stead if they were built for a C library before 2.33. */
SPEC_EXPORT int __fxstat(int version, int descriptor, struct stat *status);  /* NOLINT: its name */
SPEC_EXPORT int __fxstat(int version, int descriptor, struct stat *status) { /* NOLINT: its name */
  (void)version;
  return fstat(descriptor, status);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The Lua module. */

static packet packet_at(lua_State *L, int index) {
  packet made = {0};
  size_t length;
  const char *bytes = luaL_optlstring(L, index, "", &length);
  luaL_argcheck(L, length <= PACKET_BYTES, index, "too long for a packet");
  append(&made, bytes, length);
  return made;
}

static node *self(lua_State *L) {
  return *(node **)luaL_checkudata(L, 1, NODE_TYPE);
}

/* create(path, "packets" | "stream", greeting), where each new reader gets the greeting. */
static int create(lua_State *L) {
  static const char *const shapes[] = {"packets", "stream", NULL};
  const char *path = luaL_checkstring(L, 1);
  int socket_type = luaL_checkoption(L, 2, NULL, shapes) ? SOCK_STREAM : SOCK_SEQPACKET;
  packet greeting = packet_at(L, 3);
  node *device = nodes;
  while (device < nodes + MOST_NODES && *device->path) device++;
  if (device == nodes + MOST_NODES) return luaL_error(L, "too many nodes");
  pthread_mutex_lock(&lock);
  *device = (node){.socket_type = socket_type, .greeting = greeting};
  g_strlcpy(device->path, path, sizeof device->path);
  pthread_mutex_unlock(&lock);
  *(node **)lua_newuserdata(L, sizeof(node *)) = device;
  luaL_setmetatable(L, NODE_TYPE);
  return 1;
}

/* node:answer("write" | "ioctl", request_start, answer), in which "?" stands for any byte. It
 * replaces an earlier rule for the same start. */
static int add_rule(lua_State *L) {
  static const char *const calls[] = {"write", "ioctl", NULL};
  node *device = self(L);
  rule made = {luaL_checkoption(L, 2, NULL, calls), packet_at(L, 3), packet_at(L, 4)};
  int index = 0;
  while (index < device->rule_count &&
         (device->rules[index].is_for_ioctl != made.is_for_ioctl ||
          memcmp(&device->rules[index].request_start, &made.request_start, sizeof(packet)) != 0)) {
    index++;
  }
  luaL_argcheck(L, index < MOST_RULES, 1, "too many rules");
  pthread_mutex_lock(&lock);
  device->rules[index] = made;
  device->rule_count = MAX(device->rule_count, index + 1);
  pthread_mutex_unlock(&lock);
  return 0;
}

/* node:send(bytes), to everyone who has it open. */
static int send_bytes(lua_State *L) {
  size_t length;
  const char *bytes = luaL_checklstring(L, 2, &length);
  node *device = self(L);
  pthread_mutex_lock(&lock);
  broadcast(device, bytes, length);
  pthread_mutex_unlock(&lock);
  return 0;
}

/* node:receive() takes the oldest write or writing ioctl, if there is one. */
static int receive(lua_State *L) {
  node *device = self(L);
  pthread_mutex_lock(&lock);
  packet *request = g_queue_pop_head(&device->requests);
  pthread_mutex_unlock(&lock);
  if (!request) return 0;
  lua_pushlstring(L, request->bytes, request->length);
  g_free(request);
  return 1;
}

/* Whether everyone who has it open has read all that was sent. For forces, SDL opens an event
 * device once more, leaves that blocking, and never reads it. */
static int is_read(lua_State *L) {
  node *device = self(L);
  int unread_bytes = 0;
  pthread_mutex_lock(&lock);
  for (int index = 0; index < device->reader_count && !unread_bytes; index++) {
    int descriptor = device->readers[index].drivers_end;
    if (device->socket_type == SOCK_STREAM && !(fcntl(descriptor, F_GETFL) & O_NONBLOCK)) continue;
    NEXT(ioctl)(descriptor, FIONREAD, &unread_bytes);
  }
  pthread_mutex_unlock(&lock);
  lua_pushboolean(L, !unread_bytes);
  return 1;
}

static int is_open(lua_State *L) {
  node *device = self(L);
  pthread_mutex_lock(&lock);
  lua_pushboolean(L, device->reader_count > 0);
  pthread_mutex_unlock(&lock);
  return 1;
}

static int destroy(lua_State *L) {
  node *device = self(L);
  pthread_mutex_lock(&lock);
  while (device->reader_count) NEXT(close)(device->readers[--device->reader_count].own_end);
  g_queue_clear_full(&device->requests, g_free);
  *device->path = '\0';
  pthread_mutex_unlock(&lock);
  return 0;
}

/* add_entries(text), in the format of umockdev-record. Listeners hear of each entry. */
static int add_entries(lua_State *L) {
  GError *error = NULL;
  if (umockdev_testbed_add_from_string(testbed, luaL_checkstring(L, 1), &error)) return 0;
  return luaL_error(L, "%s", error->message);
}

/* notify(sysfs_path, action) */
static int notify(lua_State *L) {
  umockdev_testbed_uevent(testbed, luaL_checkstring(L, 1), luaL_checkstring(L, 2));
  return 0;
}

/* remove_entry(sysfs_path) */
static int remove_entry(lua_State *L) {
  umockdev_testbed_remove_device(testbed, luaL_checkstring(L, 1));
  return 0;
}

/* Deletes the test bed's folder. */
__attribute__((destructor)) static void end_testbed(void) {
  if (testbed) g_object_unref(testbed);
}

SPEC_EXPORT int luaopen_spec_nodes(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"answer", add_rule}, {"send", send_bytes}, {"receive", receive}, {"is_read", is_read},
      {"is_open", is_open}, {"destroy", destroy}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"create", create},
                                       {"add_entries", add_entries},
                                       {"notify", notify},
                                       {"remove_entry", remove_entry},
                                       {NULL, NULL}};
  if (!testbed) testbed = umockdev_testbed_new();
  unsetenv("LD_PRELOAD"); /* other programs have no Lua to link with */
  luaL_newmetatable(L, NODE_TYPE);
  luaL_newlib(L, methods);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
