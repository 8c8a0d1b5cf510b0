#pragma once
#if __HLSL_VERSION >= 2021

namespace hlsl {

template <bool truth> struct __answer { static const bool value = truth; };

template <typename Left, typename Right> struct is_same : __answer<false> {};
template <typename Left> struct is_same<Left, Left> : __answer<true> {};

template <typename T> struct is_vector : __answer<false> {};
template <typename T, int size> struct is_vector<vector<T, size> > : __answer<true> {};

// A vector's component, or any other type itself.
template <typename T> struct strip_vector_type { using type = T; };
template <typename T, int size> struct strip_vector_type<vector<T, size> > { using type = T; };

#if __HLSL_ENABLE_16_BIT
template <typename T> struct __is_int16 : is_same<T, int16_t> {};
template <typename T> struct __is_uint16 : is_same<T, uint16_t> {};
#else
template <typename T> struct __is_int16 : __answer<false> {};
template <typename T> struct __is_uint16 : __answer<false> {};
#endif

template <typename T>
struct __is_unsigned : __answer<__is_uint16<T>::value || is_same<T, uint>::value || is_same<T, uint64_t>::value> {};

// An integer or a float of an exact width.
template <typename T>
struct is_arithmetic
    : __answer<__is_unsigned<T>::value || __is_int16<T>::value || is_same<T, int>::value ||
               is_same<T, int64_t>::value || is_same<T, half>::value || is_same<T, float>::value ||
               is_same<T, double>::value> {};

// Such a number, or a vector of them.
template <typename T> struct is_arithmetic_vector : is_arithmetic<typename strip_vector_type<T>::type> {};

// Anything but a bool, an unsigned integer, or a vector or matrix of those.
template <typename T>
struct is_signed : __answer<!__is_unsigned<T>::value && !is_same<T, min16uint>::value && !is_same<T, bool>::value> {};
template <typename T, int size> struct is_signed<vector<T, size> > : is_signed<T> {};
template <typename T, int rows, int columns> struct is_signed<matrix<T, rows, columns> > : is_signed<T> {};

}

#endif
