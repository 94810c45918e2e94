// Tilefire for C++17: arrays that own their handles, operators, slices, typed reads and exceptions. Every rule about
// shapes and types is the C library's. docs/cpp.md is the guide.
#ifndef TILEFIRE_TILEFIRE_HPP
#define TILEFIRE_TILEFIRE_HPP

#include <complex>
#include <cstdlib>
#include <functional>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <tilefire/tilefire.h>

namespace tlf {

// A call that failed. what() is the library's message.
struct error : std::runtime_error {
    error(tlf_status its_status, const std::string &message, tlf_cause its_cause = TLF_CAUSE_NONE)
        : std::runtime_error(message), status(its_status), cause(its_cause)
    {}
    tlf_status status;
    tlf_cause cause;
};

// Given what a C function returned, these throw the thread's error if it is a failure or NULL.
inline void check(tlf_status status)
{
    if (status != TLF_OK)
        throw error(status, tlf_error_message(), tlf_error_cause());
}

template <class T> T *check(T *result)
{
    if (!result)
        throw error(tlf_error_code(), tlf_error_message(), tlf_error_cause());
    return result;
}

struct release {
    void operator()(tlf_array *x) const { tlf_release(x); }
    void operator()(tlf_sparse *a) const { tlf_sparse_release(a); }
    void operator()(tlf_kernel *kernel) const { tlf_kernel_release(kernel); }
    void operator()(tlf_event *event) const { tlf_event_release(event); }
    void operator()(tlf_function *function) const { tlf_function_release(function); }
    void operator()(tlf_combiner *folding) const { tlf_combiner_release(folding); }
    void operator()(tlf_profile *profile) const { tlf_profile_release(profile); }
    void operator()(char *text) const { tlf_free(text); }
};
template <class T> using owned = std::unique_ptr<T, release>;

// The element type that holds a T, or TLF_DTYPE_AUTO if there is none.
template <class T> inline constexpr tlf_dtype dtype_of = tlf_host_type<T>::dtype;
template <> inline constexpr tlf_dtype dtype_of<int8_t> = TLF_I8;
template <> inline constexpr tlf_dtype dtype_of<uint8_t> = TLF_U8;
template <> inline constexpr tlf_dtype dtype_of<std::complex<float>> = TLF_C64;
template <> inline constexpr tlf_dtype dtype_of<std::complex<double>> = TLF_C128;

using shape = std::vector<int64_t>;

// Subscripts. Python's x[1:, ::2, None, ...] is x(range(1, edge), range(edge, edge, 2), new_axis, ellipsis).
constexpr tlf_subscript range(int64_t start, int64_t stop, int64_t step = 1) { return TLF_RANGE(start, stop, step); }
inline constexpr int64_t edge = TLF_EDGE;
inline constexpr tlf_subscript whole = TLF_WHOLE, new_axis = TLF_NEW_AXIS, ellipsis = TLF_ELLIPSIS;

class operand;
struct subscript;

// A counted reference to an array. As in Python, a copy is another name for the same elements. It belongs to no scope.
class array {
  public:
    array() = default;
    array(const array &other) noexcept : handle(tlf_retain(other.handle.get())) {}
    array(array &&other) noexcept = default;

    // Assignment to a variable rebinds it. Assignment to a temporary, as in x(0) = 1, writes to its elements.
    array &operator=(const array &other) &noexcept { return *this = array(other); }
    array &operator=(array &&other) &noexcept = default;
    void operator=(const operand &values) &&;

    // adopt takes over the new result of a C function, and throws if that failed. share leaves `x` with its owner too.
    static array adopt(tlf_array *x) { return array(tlf_keep(check(x))); }
    static array share(tlf_array *x) { return array(tlf_retain(check(x))); }

    // Lends the handle to a C function. An array that was never given one, or was moved from, throws.
    tlf_array *get() const { return handle ? handle.get() : throw error(TLF_ERROR_VALUE, "the array has no handle"); }
    bool has_handle() const noexcept { return handle != nullptr; }

    tlf_context *context() const { return tlf_context_of(get()); }
    tlf_dtype dtype() const { return tlf_dtype_of(get()); }
    int rank() const { return tlf_rank(get()); }
    int64_t size() const { return tlf_size(get()); }
    shape dims() const { return shape(tlf_dims(get()), tlf_dims(get()) + rank()); }

    array copy() const;
    array cast(tlf_dtype type) const;
    array reshape(const shape &new_dims) const;

    // x[subscripts]. With an array among them the result is a copy, so it is const: a write to it would be lost.
    template <class... S> using part = std::conditional_t<(std::is_same_v<S, array> || ...), const array, array>;
    template <class... S> part<S...> operator()(const S &...subscripts) const;

    // x[subscripts] = values, for subscripts of any kind.
    void set(std::initializer_list<subscript> subscripts, const operand &values);

    // All of the elements in row-major order, and the only one. T must be the elements' own type.
    template <class T> std::vector<T> to_vector() const;
    template <class T> T item() const;

  private:
    explicit array(tlf_array *x) : handle(x) {}
    owned<tlf_array> handle;
};

// A parameter that takes an array, or a number that becomes a weak scalar. It borrows, so it is not for variables.
class operand {
  public:
    operand(const array &x) : handle(x.get()) {}
    operand(const tlf_array *x) : handle(x) {}
    operand(std::nullptr_t) {}
    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    operand(T value) : make([value](const tlf_array *like) { return scalar(like, value); })
    {}
    template <class T>
    operand(std::complex<T> z) : make([z](const tlf_array *like) { return tlf_complex(like, z.real(), z.imag()); })
    {}

    // NULL for a number.
    const tlf_array *borrowed() const { return handle; }

    // The handle to pass. A number is made on the context of `like`.
    const tlf_array *beside(const tlf_array *like) const
    {
        if (make && !like)
            throw error(TLF_ERROR_VALUE, "a number needs an array among the other arguments");
        return make ? (number = array::adopt(make(like))).get() : handle;
    }

  private:
    template <class T> static tlf_array *scalar(const tlf_array *like, T value)
    {
        if constexpr (std::is_same_v<T, bool>)
            return tlf_full(tlf_context_of(like), TLF_BOOL, 0, nullptr, value);
        else if constexpr (std::is_floating_point_v<T>)
            return tlf_real(like, static_cast<double>(value));
        else if constexpr (std::is_signed_v<T>)
            return tlf_int(like, value);
        else
            return tlf_uint(like, value);
    }

    const tlf_array *handle = nullptr;
    std::function<tlf_array *(const tlf_array *)> make;
    mutable array number;
};

// A parameter that takes an integer, an array of integers or of bool, or one of the subscripts above.
struct subscript : tlf_subscript {
    subscript(const tlf_subscript &other) : tlf_subscript(other) {}
    subscript(const tlf::array &indices) : tlf_subscript TLF_BY(indices.get()) {}
    template <class T, std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int> = 0>
    subscript(T index) : tlf_subscript TLF_AT(static_cast<int64_t>(index))
    {}
};

namespace detail {

// For a parameter that points to a list: braces, a vector or a pointer.
template <class T, class Item = T> struct list {
    list(const T *pointer) : given(pointer) {}
    list(std::initializer_list<Item> items) : list(std::vector<Item>(items)) {}
    list(const std::vector<Item> &items)
    {
        for (const Item &item : items)
            if constexpr (std::is_same_v<Item, array>)
                copied.push_back(item.get());
            else
                copied.push_back(item);
    }
    operator const T *() const { return copied.empty() ? given : copied.data(); }

    const T *given = nullptr;
    std::vector<T> copied;
};

// For a parameter that receives results: an array's address, a vector with a place for each result, or nullptr.
struct output {
    output(array *x) : targets(x), slots(x ? 1 : 0) {}
    output(std::vector<array> &arrays) : targets(arrays.data()), slots(arrays.size()) {}
    output(const output &) = delete;
    ~output() // NOLINT(bugprone-exception-escape): adopt throws only for NULL
    {
        for (size_t i = 0; i < slots.size(); i++)
            if (slots[i])
                targets[i] = array::adopt(slots[i]);
    }
    operator tlf_array **() { return slots.empty() ? nullptr : slots.data(); }

    array *targets;
    std::vector<tlf_array *> slots;
};

// What stands for each type of C parameter. Only the types of these are used.
template <class P> P parameter(P);
operand parameter(const tlf_array *);
const array &parameter(tlf_array *);
output parameter(tlf_array **);
list<tlf_array *, array> parameter(tlf_array *const *);
list<tlf_subscript, subscript> parameter(const tlf_subscript *);
list<int64_t> parameter(const int64_t *);
list<int> parameter(const int *);
list<double> parameter(const double *);
template <class P> using parameter_for = decltype(parameter(std::declval<P>()));

template <class T> const tlf_array *array_in(const T &) { return nullptr; }
inline const tlf_array *array_in(const operand &x) { return x.borrowed(); }
inline const tlf_array *array_in(const array &x) { return x.get(); }

template <class T> T &pass(T &argument, const tlf_array *) { return argument; }
inline const tlf_array *pass(operand &x, const tlf_array *like) { return x.beside(like); }
inline tlf_array *pass(const array &x, const tlf_array *) { return x.get(); }

// What stands for each type of C result.
template <class T> T receive(T value) { return value; }
template <class T> T *receive(T *pointer) { return check(pointer); }
inline void receive(tlf_status status) { check(status); }
inline array receive(tlf_array *x) { return array::adopt(x); }
inline owned<tlf_sparse> receive(tlf_sparse *a) { return owned<tlf_sparse>(tlf_sparse_keep(check(a))); }
inline owned<tlf_kernel> receive(tlf_kernel *kernel) { return owned<tlf_kernel>(check(kernel)); }
inline owned<tlf_event> receive(tlf_event *event) { return owned<tlf_event>(check(event)); }
inline owned<tlf_function> receive(tlf_function *function) { return owned<tlf_function>(check(function)); }
inline owned<tlf_combiner> receive(tlf_combiner *folding) { return owned<tlf_combiner>(check(folding)); }
inline owned<tlf_profile> receive(tlf_profile *profile) { return owned<tlf_profile>(check(profile)); }
inline const tlf_profile_row *receive(const tlf_profile_row *row) { return row; }
inline std::string receive(char *text) { return owned<char>(check(text)).get(); }
inline const char *receive(const char *name) { return name; }

template <auto function, class = decltype(function)> struct caller;
template <auto function, class R, class... P> struct caller<function, R (*)(P...)> {
    auto operator()(parameter_for<P>... arguments) const
    {
        [[maybe_unused]] const tlf_array *like = nullptr;
        ((like = like ? like : array_in(arguments)), ...);
        tlf_error_code(); // an earlier error that is still unread would hide this call's
        if constexpr (std::is_void_v<R>)
            function(pass(arguments, like)...);
        else
            return receive(function(pass(arguments, like)...));
    }
};

template <auto function> struct reduction {
    array operator()(const array &x, tlf_axes axes = TLF_ALL_AXES, const tlf_reduce_opts *opts = nullptr) const
    {
        return caller<function>()(x, axes, opts);
    }
};

template <class List> int count(const List &items) { return static_cast<int>(items.size()); }

// std::vector<bool> holds bits, and the library holds bytes.
template <class T> using stored = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;
template <class T> const std::vector<T> &unpacked(const std::vector<T> &values) { return values; }
inline std::vector<uint8_t> unpacked(const std::vector<bool> &bits) { return {bits.begin(), bits.end()}; }

} // namespace detail

// Any C function, with arrays in place of handles and exceptions in place of errors:
//
//     array clipped = call<tlf_clip>(x, 0, 1);
//     call<tlf_topk>(x, 3, -1, &values, &indices, nullptr);
template <auto function> inline constexpr detail::caller<function> call{};

// An open device. Copies share it, and so do its arrays, which may outlive it.
class context {
  public:
    explicit context(const tlf_open_opts *opts = nullptr) : handle(call<tlf_open>(opts), tlf_close) {}
    operator tlf_context *() const noexcept { return handle.get(); }

  private:
    std::shared_ptr<tlf_context> handle;
};

// A copy of row-major `values`, with their own type. One of the dims may be -1, for what is left.
template <class T> array from_vector(tlf_context *device, const std::vector<T> &values, const shape &dims = {-1})
{
    static_assert(dtype_of<T> != TLF_DTYPE_AUTO, "no element type holds a T");
    const shape length = {static_cast<int64_t>(values.size())};
    return call<tlf_from_host>(device, dtype_of<T>, 1, length, detail::unpacked(values).data()).reshape(dims);
}

inline array zeros(tlf_context *device, tlf_dtype dtype, const shape &dims)
{
    return call<tlf_zeros>(device, dtype, detail::count(dims), dims);
}

inline array ones(tlf_context *device, tlf_dtype dtype, const shape &dims)
{
    return call<tlf_ones>(device, dtype, detail::count(dims), dims);
}

inline constexpr auto abs = call<tlf_abs>;
inline constexpr auto sqrt = call<tlf_sqrt>;
inline constexpr auto exp = call<tlf_exp>;
inline constexpr auto log = call<tlf_log>;
inline constexpr auto pow = call<tlf_pow>;
inline constexpr auto minimum = call<tlf_minimum>;
inline constexpr auto maximum = call<tlf_maximum>;
inline constexpr auto where = call<tlf_where>;
inline constexpr auto matmul = call<tlf_matmul>;
inline constexpr detail::reduction<tlf_sum> sum{};
inline constexpr detail::reduction<tlf_mean> mean{};
inline constexpr detail::reduction<tlf_min> min{};
inline constexpr detail::reduction<tlf_max> max{};
inline constexpr detail::reduction<tlf_any> any{};
inline constexpr detail::reduction<tlf_all> all{};

inline array array::copy() const { return call<tlf_copy>(*this); }
inline array array::cast(tlf_dtype type) const { return call<tlf_cast>(*this, type); }
inline array array::reshape(const shape &new_dims) const
{
    return call<tlf_reshape>(*this, detail::count(new_dims), new_dims);
}
inline void array::operator=(const operand &values) && { call<tlf_assign>(*this, values); }

template <class... S> array::part<S...> array::operator()(const S &...subscripts) const
{
    return call<tlf_get>(*this, sizeof...(S), std::initializer_list<subscript>{subscripts...});
}

inline void array::set(std::initializer_list<subscript> subscripts, const operand &values)
{
    call<tlf_set>(*this, detail::count(subscripts), subscripts, values);
}

template <class T> std::vector<T> array::to_vector() const
{
    static_assert(dtype_of<T> != TLF_DTYPE_AUTO, "no element type holds a T");
    if (dtype() != dtype_of<T>)
        throw error(TLF_ERROR_TYPE, std::string("an array of ") + tlf_dtype_name(dtype()) + " cannot be read as " +
                                        tlf_dtype_name(dtype_of<T>) + "; cast it first");
    std::vector<detail::stored<T>> values(static_cast<size_t>(size()));
    call<tlf_to_host_typed>(*this, TLF_DTYPE_AUTO, values.data(), values.size() * sizeof values[0]);
    if constexpr (std::is_same_v<T, bool>)
        return {values.begin(), values.end()};
    else
        return values;
}

template <class T> T array::item() const
{
    if (size() != 1)
        throw error(TLF_ERROR_VALUE, "item: the array has " + std::to_string(size()) + " elements, and not 1");
    return to_vector<T>()[0];
}

// x += y writes to the elements of x, which may be a slice.
#define TLF_OPERATOR(symbol, function) \
    inline array operator symbol(const operand &a, const operand &b) { return call<function>(a, b); }
#define TLF_OPERATORS(symbol, function)                                                               \
    TLF_OPERATOR(symbol, function)                                                                    \
    inline void operator symbol##=(array &&x, const operand &y) { call<tlf_update>(function, x, y); } \
    inline array &operator symbol##=(array &x, const operand &y) { return call<tlf_update>(function, x, y), x; }
TLF_OPERATORS(+, tlf_add)
TLF_OPERATORS(-, tlf_sub)
TLF_OPERATORS(*, tlf_mul)
TLF_OPERATORS(/, tlf_div)
TLF_OPERATORS(%, tlf_remainder)
TLF_OPERATORS(&, tlf_bitwise_and)
TLF_OPERATORS(|, tlf_bitwise_or)
TLF_OPERATORS(^, tlf_bitwise_xor)
TLF_OPERATORS(<<, tlf_left_shift)
TLF_OPERATORS(>>, tlf_right_shift)
TLF_OPERATOR(==, tlf_equal)
TLF_OPERATOR(!=, tlf_not_equal)
TLF_OPERATOR(<, tlf_less)
TLF_OPERATOR(<=, tlf_less_equal)
TLF_OPERATOR(>, tlf_greater)
TLF_OPERATOR(>=, tlf_greater_equal)
#undef TLF_OPERATORS
#undef TLF_OPERATOR

inline array operator-(const array &x) { return call<tlf_neg>(x); }
inline array operator~(const array &x) { return call<tlf_bitwise_invert>(x); }
inline array operator!(const array &x) { return call<tlf_logical_not>(x); }
inline std::ostream &operator<<(std::ostream &stream, const array &x)
{
    return stream << call<tlf_to_text>(x, nullptr);
}

} // namespace tlf

#endif
