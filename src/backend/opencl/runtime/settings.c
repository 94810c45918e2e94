#include "backend/opencl/runtime/settings.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "core/integers.h"
#include "platform/fork.h"
#include "platform/process.h"

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

static pthread_mutex_t cache_dirs = PTHREAD_MUTEX_INITIALIZER;
GUARD_ACROSS_FORK(cache_dirs)

/* 0 for anything but the digits of a number that fits. */
static int64_t whole_number(const char *text)
{
    errno = 0;
    int64_t value = strtoll(text, NULL, 10);
    return errno || text[strspn(text, DIGITS)] ? 0 : value;
}

/* `text` is `word`, in any letter case, with any spaces around it. */
static bool is_word(const char *text, const char *word)
{
    text += strspn(text, SPACES);
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !text[length + strspn(text + length, SPACES)];
}

const device *settings_choose_device(const char *option)
{
    const char *setting = option && *option ? "device" : "TILEFIRE_DEVICE";
    const char *typed = option && *option ? option : environment_get(setting);
    char trimmed[256] = "";
    if (typed)
        snprintf(trimmed, sizeof trimmed, "%s", typed + strspn(typed, SPACES));
    for (size_t end = strlen(trimmed); end > 0 && strchr(SPACES, trimmed[end - 1]);)
        trimmed[--end] = '\0';
    return device_choose(*trimmed ? trimmed : NULL, setting);
}

static bool resolve_kernels(settings *out, tlf_kernels option)
{
    const char *text = environment_get("TILEFIRE_KERNELS");
    if (option != TLF_KERNELS_AUTO) {
        if (option != TLF_KERNELS_GPU && option != TLF_KERNELS_CPU)
            return FAIL(TLF_ERROR_VALUE, "kernels %d is neither TLF_KERNELS_GPU nor TLF_KERNELS_CPU", (int)option);
        out->traits.gpu_shape = option == TLF_KERNELS_GPU;
    } else if (text) {
        if (!is_word(text, "gpu") && !is_word(text, "cpu"))
            return FAIL(TLF_ERROR_VALUE, "TILEFIRE_KERNELS \"%.200s\" is neither gpu nor cpu", text);
        out->traits.gpu_shape = is_word(text, "gpu");
    }
    return !out->traits.gpu_shape || out->traits.group_size >= NARROWEST_GROUP ||
           FAIL(TLF_ERROR_DEVICE, "GPU-shaped kernels need groups of %d items, and this device allows only %d",
                NARROWEST_GROUP, out->traits.group_size);
}

static bool resolve_products(settings *out, tlf_products option)
{
    static const char *const NAMES[] = {"auto", "tiled", "clblast", "openblas"};
    const char *text = option ? NULL : environment_get("TILEFIRE_PRODUCTS");
    int chosen = (int)option;
    while (text && chosen < COUNT_OF(NAMES) && !is_word(text, NAMES[chosen]))
        chosen++;
    if (chosen < 0 || chosen >= COUNT_OF(NAMES))
        return text ? FAIL(TLF_ERROR_VALUE, "TILEFIRE_PRODUCTS \"%.200s\" is not tiled, clblast or openblas", text)
                    : FAIL(TLF_ERROR_VALUE, "products %d is not a tlf_products", chosen);
    out->traits.products = (tlf_products)chosen;
    return chosen != TLF_PRODUCTS_OPENBLAS || out->traits.is_cpu ||
           FAIL(TLF_ERROR_VALUE, "%s asks for OpenBLAS, which needs a CPU device, and %s is not one",
                text ? "TILEFIRE_PRODUCTS" : "products", out->device->name);
}

static bool resolve_tile(settings *out, int option)
{
    const char *text = option ? NULL : environment_get("TILEFIRE_TILE");
    int64_t tile = text ? whole_number(text) : option;
    bool is_width = tile >= NARROWEST_TILE && tile <= NARROWEST_TILE << (WIDTH_COUNT - 1) && tile == floor_pow2(tile);
    if (text && !is_width)
        return FAIL(TLF_ERROR_VALUE, "TILEFIRE_TILE \"%.200s\" is not 16, 32, 64, 128 or 256", text);
    if (option && !is_width)
        return FAIL(TLF_ERROR_VALUE, "tile %d is not 16, 32, 64, 128 or 256", option);
    out->traits.tile = (int)tile;
    return true;
}

/* The bytes in a unit, with the meanings that GNU's tools give them; 0 if `text` is not one. */
static double unit_bytes(const char *text)
{
    static const char PREFIXES[] = "KMGTkmgt";
    const char *prefix = *text ? strchr(PREFIXES, *text) : NULL, *rest = text + (prefix != NULL);
    bool is_binary = prefix && (*rest == 'i' || *rest == 'I');
    bool has_b = rest[is_binary] == 'b' || rest[is_binary] == 'B';
    rest += is_binary + has_b;
    if (rest[strspn(rest, SPACES)])
        return 0;
    return prefix ? pow(has_b && !is_binary ? 1000 : 1024, (double)((prefix - PREFIXES) % 4 + 1)) : 1;
}

/* A size as people type it: "2G", "512 MiB", "1.5gb" or "4e9". 0 for anything else. The point is taken out first, since
 * strtod wants the locale's. */
static double size_in_bytes(const char *text)
{
    text += strspn(text, SPACES "+");
    int whole = (int)strspn(text, DIGITS);
    const char *rest = text + whole + (text[whole] == '.');
    char digits[128], *unit;
    if (strpbrk(text, "xX,") || strchr(rest, '.') ||
        snprintf(digits, sizeof digits, "%.*s%s", whole, text, rest) >= (int)sizeof digits)
        return 0;
    double number = strtod(digits, &unit);
    return number * unit_bytes(unit + strspn(unit, SPACES)) / pow(10, (double)strspn(rest, DIGITS));
}

static bool resolve_memory_limit(settings *out, uint64_t option)
{
    const char *text = option ? NULL : environment_get("TILEFIRE_MEMORY_LIMIT");
    double typed = text ? size_in_bytes(text) : 0;
    if (text && !(typed >= 1 && typed < 0x1p63))
        return FAIL(
            TLF_ERROR_VALUE,
            "TILEFIRE_MEMORY_LIMIT \"%.200s\" is not a size from 1 to 2^63 - 1 bytes, such as 2G, 512 MiB or 1.5 GB",
            text);
    uint64_t limit = text ? (uint64_t)typed : option, all = out->device->info.memory_bytes;
    out->memory_limit = (int64_t)(limit && limit < all ? limit : all);
    return true;
}

/* So that a later chdir does not move it. */
static bool make_absolute(char *path, const char *given, const char *suffix, const char *setting)
{
    enum { LONGEST = PATH_BYTES - 128 }; /* room for what is added to it */
    bool is_whole = path_make_absolute(path, given);
    if (!is_whole && errno != ENAMETOOLONG)
        return FAIL(TLF_ERROR_VALUE, "%s \"%.200s\" is not a path: %s", setting, given, strerror(errno));
    if (!is_whole || strlen(path) + strlen(suffix) > LONGEST)
        return FAIL(TLF_ERROR_VALUE, "%s \"%.60s...\" is longer than %d bytes", setting, given, LONGEST);
    memcpy(path + strlen(path), suffix, strlen(suffix) + 1);
    return true;
}

/* People set such a variable to 1 or 0, too. */
static bool resolve_profile(settings *out, const char *option)
{
    static const char *const NO[] = {"", "off", "0", "no", "false"}, *const YES[] = {"on", "1", "yes", "true"};
    const char *setting = option && *option ? "profile" : "TILEFIRE_PROFILE";
    const char *path = option && *option ? option : environment_get(setting);
    for (int i = 0; path && i < COUNT_OF(NO); i++)
        path = is_word(path, NO[i]) ? NULL : path;
    for (int i = 0; path && i < COUNT_OF(YES); i++)
        path = is_word(path, YES[i]) ? "tilefire-profile" : path;
    return !path || make_absolute(out->profile_path, path, "", setting);
}

static bool resolve_cache_dir(char *path, const char *option)
{
    const char *setting = option && *option ? "cache_dir" : "TILEFIRE_CACHE_DIR";
    const char *folder = option && *option ? option : environment_get(setting);
    if (folder)
        return strcasecmp(folder, "off") == 0 || make_absolute(path, folder, "", setting);
    char caches[PATH_BYTES];
    return !path_of_user_caches(caches) || !*caches || make_absolute(path, caches, "/tilefire", setting);
}

bool settings_set_cache_dir(settings *out, const char *option)
{
    char path[PATH_BYTES] = "";
    if (!resolve_cache_dir(path, option))
        return false;
    pthread_mutex_lock(&cache_dirs);
    memcpy(out->cache_dir, path, PATH_BYTES);
    pthread_mutex_unlock(&cache_dirs);
    return true;
}

bool settings_cache_dir(const settings *chosen, char folder[PATH_BYTES])
{
    pthread_mutex_lock(&cache_dirs);
    memcpy(folder, chosen->cache_dir, PATH_BYTES);
    pthread_mutex_unlock(&cache_dirs);
    return *folder;
}

bool settings_resolve(settings *out, const device *chosen, const tlf_open_opts *opts)
{
    *out = (settings){.device = chosen, .traits = chosen->traits};
    return resolve_kernels(out, opts->kernels) && resolve_tile(out, opts->tile) &&
           resolve_products(out, opts->products) && resolve_memory_limit(out, opts->memory_limit) &&
           resolve_profile(out, opts->profile) && settings_set_cache_dir(out, opts->cache_dir);
}
