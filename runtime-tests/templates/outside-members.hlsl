// Members that are defined outside their struct belong to the specialization that they name, wherever they stand.
// --expect output = uint 1 2 3 4 5 6 7
#include "../emit.hlsli"

template <typename T> struct Table {
    static const uint first;
    uint get();
    template <typename U> uint with(U x);
    struct Row { uint get(); };
};
template <typename T, int N> struct Table<vector<T, N> > {
    static const uint first;
    uint get();
};

uint early() { return Table<int>::first; }

template <typename T> const uint Table<T>::first = 1;
template <typename S, int M> const uint Table<vector<S, M> >::first = M;
template <> const uint Table<float>::first = 3;
template <typename T> uint Table<T>::get() { return 4; }
template <typename T, int N> uint Table<vector<T, N> >::get() { return N + 3; }
template <typename T> template <typename U> uint Table<T>::with(U x) { return x; }
template <typename T> uint Table<T>::Row::get() { return 7; }

[numthreads(1, 1, 1)]
void main()
{
    Table<int> scalar;
    Table<int2> pair;
    Table<int>::Row row;
    emit(early());
    emit(Table<int2>::first);
    emit(Table<float>::first);
    emit(scalar.get());
    emit(pair.get());
    emit(scalar.with(6u));
    emit(row.get());
}
