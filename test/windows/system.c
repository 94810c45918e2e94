/* What the library asks of Windows: paths in UTF-8, replacing files, the cache, the environment, threads and waits. It
 * runs in an empty folder, and looks at the results through the system's own wide calls. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include <windows.h>

#include <tilefire/tilefire.h>

static int failures;

#define EXPECT(truth) ((truth) ? 0 : (failures++, printf("line %d: %s: %s\n", __LINE__, #truth, tlf_error_message())))

static bool exists(const wchar_t *path)
{
    return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

static tlf_status save(tlf_context *context, const char *path, int64_t count)
{
    tlf_error_clear();
    return tlf_save(path, tlf_arange(context, TLF_I32, 0, count, 1));
}

/* 10 and 26 are the bytes that a text stream would change, or end at. */
static bool holds(tlf_context *context, const char *path, int64_t count)
{
    int64_t sum = -1;
    tlf_read_int(tlf_sum(tlf_load(context, path), TLF_ALL_AXES, NULL), &sum);
    return sum == count * (count - 1) / 2;
}

static void paths_are_utf8(tlf_context *context)
{
    EXPECT(CreateDirectoryW(L"дані", NULL));
    EXPECT(save(context, "дані\\größe 数🔥.npy", 30) == TLF_OK && exists(L"дані\\größe 数🔥.npy"));
    EXPECT(holds(context, "дані/größe 数🔥.npy", 30));
    EXPECT(save(context, "\xff.npy", 1) == TLF_ERROR_FILE);
    EXPECT(save(context, "absent\\x.npy", 1) == TLF_ERROR_FILE && tlf_error_errno() == ENOENT);
    EXPECT(save(context, "дані", 1) == TLF_ERROR_FILE && tlf_error_errno() == EISDIR);
    EXPECT(save(context, "NUL", 1) == TLF_ERROR_FILE);

    char lengthy[512];
    snprintf(lengthy, sizeof lengthy, "дані\\%0240d.npy", 7);
    EXPECT(save(context, lengthy, 40) == TLF_OK && holds(context, lengthy, 40));
}

static void a_file_is_replaced_whole_or_left(tlf_context *context)
{
    EXPECT(save(context, "x.npy", 30) == TLF_OK && save(context, "x.npy", 20) == TLF_OK && holds(context, "x.npy", 20));
    EXPECT(CreateHardLinkW(L"twin.npy", L"x.npy", NULL));
    EXPECT(save(context, "x.npy", 12) == TLF_OK && holds(context, "twin.npy", 12));
    EXPECT(SetFileAttributesW(L"x.npy", FILE_ATTRIBUTE_READONLY));
    EXPECT(save(context, "x.npy", 5) == TLF_ERROR_FILE && tlf_error_errno() == EACCES && holds(context, "x.npy", 12));
    EXPECT(FindFirstFileW(L".tilefire-*", &(WIN32_FIND_DATAW){0}) == INVALID_HANDLE_VALUE);
}

static tlf_stats stats_after_some_work(void)
{
    tlf_context *context = tlf_open(NULL);
    tlf_stats stats = {.size = sizeof stats};
    EXPECT(tlf_eval(tlf_ones(context, TLF_I32, 1, TLF_LIST(int64_t, 3))) == TLF_OK);
    EXPECT(tlf_get_stats(context, &stats) == TLF_OK);
    tlf_close(context);
    return stats;
}

static void the_cache_is_among_the_users_local_data(void)
{
    wchar_t folder[MAX_PATH];
    GetFullPathNameW(L"Zoë", MAX_PATH, folder, NULL);
    SetEnvironmentVariableW(L"LOCALAPPDATA", folder);
    SetEnvironmentVariableW(L"TILEFIRE_CACHE_DIR", NULL);
    EXPECT(stats_after_some_work().builds == 1 && exists(L"Zoë\\tilefire\\kernels"));
    EXPECT(stats_after_some_work().cache_loads == 1);
    SetEnvironmentVariableW(L"TILEFIRE_CACHE_DIR", L"off");
}

static void a_profile_is_written_where_the_variable_says(void)
{
    SetEnvironmentVariableW(L"TILEFIRE_PROFILE", L"дані\\");
    stats_after_some_work();
    SetEnvironmentVariableW(L"TILEFIRE_PROFILE", NULL);
    EXPECT(exists(L"дані\\tilefire.txt") && exists(L"дані\\tilefire.json"));
}

static void blas_and_lapack_load(tlf_context *context)
{
    enum { SIDE = 200 };
    tlf_array *ones = tlf_ones(context, TLF_F32, 2, TLF_LIST(int64_t, SIDE, SIDE));
    tlf_array *a = tlf_add(ones, tlf_eye(context, TLF_F32, SIDE, SIDE, 0));
    double total = 0;
    EXPECT(tlf_read_real(tlf_sum(tlf_solve(a, tlf_matmul(a, ones)), TLF_ALL_AXES, NULL), &total) == TLF_OK);
    EXPECT(fabs(total / (SIDE * SIDE) - 1) < 1e-4);
}

static int never(void)
{
    return 0;
}

/* Each has an error and a scope of its own. */
static DWORD WINAPI work_apart(void *context)
{
    bool is_right = true;
    for (int64_t count = 1; count < 200 && is_right; count++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *x = tlf_arange(context, TLF_I32, 0, count, 1);
        char *text = tlf_to_text(tlf_sum(x, TLF_ALL_AXES, NULL), NULL);
        is_right = text && strtoll(text, NULL, 10) == count * (count - 1) / 2 && !tlf_select(x, 0, count) &&
                   tlf_error_code() == TLF_ERROR_INDEX;
        tlf_free(text);
        tlf_scope_close(scope);
    }
    return is_right;
}

static void threads_share_a_context(tlf_context *context)
{
    HANDLE threads[4];
    for (int i = 0; i < 4; i++)
        threads[i] = CreateThread(NULL, 0, work_apart, context, 0, NULL);
    WaitForMultipleObjects(4, threads, TRUE, INFINITE);
    for (int i = 0; i < 4; i++) {
        DWORD is_right = false;
        EXPECT(GetExitCodeThread(threads[i], &is_right) && is_right);
    }
}

int main(void)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    tlf_scope *scope = tlf_scope_open();
    paths_are_utf8(context);
    a_file_is_replaced_whole_or_left(context);
    the_cache_is_among_the_users_local_data();
    a_profile_is_written_where_the_variable_says();
    blas_and_lapack_load(context);
    threads_share_a_context(context);
    tlf_set_interrupt_check(never); /* so that waits take the path that Python's do */
    blas_and_lapack_load(context);
    tlf_scope_close(scope);
    tlf_close(context);
    return failures > 0;
}
