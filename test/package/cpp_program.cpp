// A user's program in C++: tilefire.hpp, and the macros of the C headers. Its arrays are small and of few types, so
// that it needs few kernels.
#include <tilefire/tilefire.hpp>

#include <iostream>
#include <sstream>

namespace
{

using floats = std::vector<float>;
using ints = std::vector<int32_t>;
using bools = std::vector<bool>;
using tlf::array;
using tlf::call;
using tlf::edge;
using tlf::range;
using tlf::shape;

int failures = 0;

void expect(bool holds, int line, const char *text)
{
    if (holds)
        return;
    std::cerr << "line " << line << ": " << text << '\n';
    failures++;
}

bool throws(tlf_status status, const std::string &words, const std::function<void()> &action)
{
    try {
        action();
    } catch (const tlf::error &error) {
        if (error.status == status && std::string(error.what()).find(words) != std::string::npos)
            return true;
        std::cerr << "status " << error.status << ": " << error.what() << '\n';
    }
    return false;
}

#define EXPECT(...) expect((__VA_ARGS__), __LINE__, #__VA_ARGS__)
#define EXPECT_THROW(status, words, ...) EXPECT(throws(status, words, [&] { (void)(__VA_ARGS__); }))

template <class T> bool holds(const array &x, const std::vector<T> &values)
{
    return x.to_vector<T>() == values;
}

uint64_t buffers_in_use(tlf_context *device)
{
    tlf_stats stats{};
    stats.size = sizeof stats;
    call<tlf_sync>(device);
    call<tlf_get_stats>(device, &stats);
    return stats.buffers_in_use;
}

array matrix(tlf_context *device)
{
    return tlf::from_vector<float>(device, {1, 2, 3, 4, 5, 6}, {2, 3});
}

// What must not compile: a write to a copy, which would be lost, and an array as a condition.
static_assert(std::is_assignable_v<decltype(array()(0)), int>);
static_assert(!std::is_assignable_v<decltype(array()(0, array())), int>);
static_assert(!std::is_assignable_v<decltype(array()(array())), array>);
static_assert(!std::is_assignable_v<array &, int>);
static_assert(!std::is_constructible_v<bool, array>);
static_assert(std::is_nothrow_move_constructible_v<array> && std::is_nothrow_move_assignable_v<array>);

void c_macros(tlf_context *device)
{
    const float pixels[2][3] = {{1, 2, 3}, {4, 5, 6}};
    floats sums(2);
    int calls = 0;
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_from_host(device, TLF_F32, 2, TLF_LIST(int64_t, 2, 3), pixels);
    tlf_array *ends = tlf_get(x, TLF_INDEX(TLF_WHOLE, TLF_RANGE(calls++, TLF_EDGE, 2)));
    tlf_array *sum = tlf_sum(ends, TLF_AXIS(1), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    EXPECT(tlf_to_host(sum, sums.data(), 2 * sizeof(float)) == TLF_OK);
    EXPECT(sums == floats{4, 10} && tlf_rank(sum) == 2 && calls == 1);
    EXPECT(tlf_size(tlf_concat(2, TLF_LIST(tlf_array *, x, ends), 1)) == 10);
    EXPECT(TLF_OPTS(tlf_patch_opts, .stride = {4, calls}, .columns = true)->stride[1] == 1);
    EXPECT(TLF_OPTS(tlf_patch_opts, .columns = true)->size == sizeof(tlf_patch_opts));
    tlf_scope_close(scope);
}

template <class T> void round_trip(tlf_context *device, tlf_dtype dtype, const std::vector<T> &values)
{
    array x = tlf::from_vector(device, values);
    EXPECT(x.dtype() == dtype && holds(x, values));
}

void transfers(tlf_context *device)
{
    round_trip<bool>(device, TLF_BOOL, {true, false, true});
    round_trip<int8_t>(device, TLF_I8, {-128, 127});
    round_trip<uint8_t>(device, TLF_U8, {0, 255});
    round_trip<uint64_t>(device, TLF_U64, {UINT64_MAX});
    round_trip<std::complex<float>>(device, TLF_C64, {{1, 2}, {3, -4}});
    round_trip<float>(device, TLF_F32, {});

    array x = matrix(device);
    EXPECT(x.dims() == shape{2, 3} && x.rank() == 2 && x.size() == 6 && x.context() == device);
    EXPECT(x.reshape({-1, 2}).dims() == shape{3, 2} && tlf::zeros(device, TLF_F32, {}).dims().empty());
    EXPECT(x(1, -1).item<float>() == 6);
    EXPECT(holds(x(0).cast(TLF_I32), ints{1, 2, 3}));
    EXPECT(holds(tlf::ones(device, TLF_F32, {2}), floats{1, 1}));
    EXPECT_THROW(TLF_ERROR_TYPE, "f32 cannot be read as i32", x.to_vector<int32_t>());
    EXPECT_THROW(TLF_ERROR_TYPE, "f32 cannot be read as u8", x(0, 0).item<uint8_t>());
    EXPECT_THROW(TLF_ERROR_VALUE, "6 elements", x.item<float>());
    EXPECT_THROW(TLF_ERROR_VALUE, "reshape", tlf::from_vector<float>(device, {1, 2, 3}, {2, 2}));

    std::ostringstream text;
    text << tlf::from_vector<int32_t>(device, {1, 2, 3, 4}, {2, 2});
    EXPECT(text.str() == "[[1, 2],\n [3, 4]]");
}

void operators(tlf_context *device)
{
    array x = tlf::from_vector<float>(device, {1, 2, 4}), n = tlf::from_vector<int32_t>(device, {-1, 2, 7});
    EXPECT(holds(x * x + 0.5, floats{1.5, 4.5, 16.5}) && holds(1 - x, floats{0, -1, -3}));
    EXPECT(holds(-x / 2U, floats{-0.5, -1, -2}) && holds(n % 3, ints{2, 2, 1}));
    EXPECT(holds(n & 3, ints{3, 2, 3}) && holds(n | 1, ints{-1, 3, 7}) && holds(n ^ 2, ints{-3, 0, 5}));
    EXPECT(holds(n << 1, ints{-2, 4, 14}) && holds(n >> 1, ints{-1, 1, 3}) && holds(~n, ints{0, -3, -8}));
    EXPECT(holds(x < 2, bools{true, false, false}) && holds(x <= 2, bools{true, true, false}));
    EXPECT(holds(x > 2, bools{false, false, true}) && holds(x >= 2, bools{false, true, true}));
    EXPECT(holds(x == 2, bools{false, true, false}) && holds(2 != x, bools{true, false, true}));
    EXPECT(holds((!(x == 2)) & true, bools{true, false, true}));
    EXPECT((x * std::complex<double>(0, 1)).dtype() == TLF_C64);
    EXPECT_THROW(TLF_ERROR_VALUE, "18446744073709551615", n + UINT64_MAX);

    array earlier = x + 0, same = x;
    (x += 1) *= x;
    x(range(1, edge)) -= 5;
    EXPECT(holds(same, floats{4, 4, 20}) && holds(earlier, floats{1, 2, 4}));
    EXPECT_THROW(TLF_ERROR_TYPE, "in place", n += 0.5);
}

void slices(tlf_context *device)
{
    array x = matrix(device), before = x.copy();
    EXPECT(holds(x(size_t{1}, range(edge, edge, -1)), floats{6, 5, 4}));
    EXPECT(x(tlf::new_axis, tlf::ellipsis, 0).dims() == shape{1, 2});

    array row = x(0);
    row = x(1); // rebinds
    EXPECT(holds(x, floats{1, 2, 3, 4, 5, 6}));
    x(0) = row;
    x(tlf::whole, 1) = 0;
    EXPECT(holds(x, floats{4, 0, 6, 4, 0, 6}));
    row() = before(0);
    EXPECT(holds(x, floats{4, 0, 6, 1, 2, 3}) && holds(before, floats{1, 2, 3, 4, 5, 6}));

    array columns = tlf::from_vector<int64_t>(device, {2, 0});
    EXPECT(holds(x(1, columns), floats{3, 1}));
    x.set({x > 3}, -1);
    EXPECT(holds(x, floats{-1, 0, -1, 1, 2, 3}));
    EXPECT_THROW(TLF_ERROR_INDEX, "get", x(2));
}

void calls(tlf_context *device)
{
    array x = matrix(device), row = x(0);
    EXPECT(tlf::sum(x).item<float>() == 21);
    EXPECT(tlf::max(x, TLF_AXIS(0), TLF_OPTS(tlf_reduce_opts, .keepdims = true)).dims() == shape{1, 3});
    EXPECT(holds(tlf::where(row > 1, row, 0), floats{0, 2, 3}) &&
           holds(call<tlf_clip>(row, 2, 2.5), floats{2, 2, 2.5}));
    EXPECT(call<tlf_permute>(x, 2, {1, 0}).dims() == shape{3, 2});
    EXPECT(call<tlf_permute>(row, 1, {0}).dims() == shape{3});
    EXPECT(holds(call<tlf_concat>(2, {x(1), row}, 0), floats{4, 5, 6, 1, 2, 3}));
    EXPECT(call<tlf_get>(x, TLF_INDEX(TLF_AT(1), TLF_AT(0))).item<float>() == 4);
    EXPECT(call<tlf_shares_storage>(x, row) && call<tlf_version>() == std::string(TLF_VERSION));
    call<tlf_event_wait>(call<tlf_event_record>(device).get());
    EXPECT_THROW(TLF_ERROR_VALUE, "needs an array", call<tlf_add>(1, 2));

    std::vector<array> grids(2);
    call<tlf_meshgrid>(2, {row, x(tlf::whole, 0)}, grids, nullptr);
    EXPECT(holds(grids[0], floats{1, 1, 2, 2, 3, 3}) && holds(grids[1], floats{1, 4, 1, 4, 1, 4}));

    EXPECT_THROW(TLF_ERROR_VALUE, "topk", call<tlf_topk>(row, 4, -1, &row, nullptr, nullptr));
    EXPECT(holds(row, floats{1, 2, 3}));
    call<tlf_topk>(row, 0, -1, &row, nullptr, nullptr);
    EXPECT(row.dims() == shape{0});
}

void errors(tlf_context *device)
{
    array x = matrix(device), none;
    EXPECT(tlf_flip(x.get(), 9) == nullptr); // and its error is left unread
    EXPECT_THROW(TLF_ERROR_VALUE, "add: ", x + x.reshape({3, 2}));
    EXPECT_THROW(TLF_ERROR_VALUE, "no handle", none + 1);
    EXPECT_THROW(TLF_ERROR_INDEX, "flip: ", array::adopt(tlf_neg(tlf_flip(x.get(), 9))));
    EXPECT_THROW(TLF_ERROR_VALUE, "open: ", tlf::context(TLF_OPTS(tlf_open_opts, .tile = 7)));

    tlf_cause cause = TLF_CAUSE_NONE;
    try {
        tlf::sum(x, TLF_AXIS(2));
    } catch (const tlf::error &error) {
        cause = error.cause;
    }
    EXPECT(cause == TLF_CAUSE_AXIS);
}

void ownership(tlf_context *device)
{
    array x = matrix(device), copy = x, &alias = x;
    x = alias;
    array moved = std::move(x);
    EXPECT(!x.has_handle()); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    EXPECT(moved.get() == copy.get() && buffers_in_use(device) == 1);
    moved = array();
    EXPECT(buffers_in_use(device) == 1);
    copy = array();
    EXPECT(buffers_in_use(device) == 0);

    tlf_scope *scope = tlf_scope_open();
    array made = matrix(device);
    array adopted = array::adopt(tlf_empty(device, TLF_F32, 1, TLF_LIST(int64_t, 4)));
    array shared = array::share(tlf_empty(device, TLF_F32, 1, TLF_LIST(int64_t, 5)));
    tlf_array *lent = tlf_empty(device, TLF_F32, 1, TLF_LIST(int64_t, 6));
    array::share(lent);
    matrix(device);
    EXPECT(buffers_in_use(device) == 4 && tlf_size(lent) == 6);
    tlf_scope_close(scope);
    EXPECT(buffers_in_use(device) == 3 && adopted.size() == 4 && shared.size() == 5);
    EXPECT(holds(made, floats{1, 2, 3, 4, 5, 6}));
}

} // namespace

int main()
try {
    array survivor;
    {
        const tlf::context device;
        for (auto *test : {c_macros, transfers, operators, slices, calls, errors, ownership}) {
            test(device);
            EXPECT(buffers_in_use(device) == 0);

            // Arrays go at the end of their block, and do not wait for the scope.
            tlf_scope *scope = tlf_scope_open();
            test(device);
            EXPECT(buffers_in_use(device) == 0);
            tlf_scope_close(scope);
        }
        survivor = matrix(tlf::context(device));
    }
    EXPECT(holds(survivor, floats{1, 2, 3, 4, 5, 6}));
    return failures != 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
