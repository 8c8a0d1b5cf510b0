#pragma once
#if __HLSL_VERSION >= 2021

#include <enable_if>

namespace hlsl {

// The `count` components that start at `first`.
template <int first, int count, typename T, int size>
typename enable_if<(first >= 0 && first + count <= size), vector<T, count> >::type slice(vector<T, size> whole)
{
    vector<T, count> part;
    [unroll] for (int i = 0; i < count; i++)
        part[i] = whole[first + i];
    return part;
}

template <int count, typename T, int size> vector<T, count> slice(vector<T, size> whole)
{
    return slice<0, count, T, size>(whole);
}

}

#endif
