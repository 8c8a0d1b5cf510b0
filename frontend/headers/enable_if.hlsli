#pragma once
#if __HLSL_VERSION >= 2021

namespace hlsl {

// Has `type` only if the condition holds, so that a template which names it drops out of overloading otherwise.
template <bool condition, typename T> struct enable_if {};
template <typename T> struct enable_if<true, T> { using type = T; };

}

#endif
