// The pragma sets the order of matrices that name none, and a store writes them in that order.
// --expect matrices = float 1 3 2 4 1 2 3 4 1 2 3 4 1 3 2 4
struct Before {
    float2x2 plain;
    row_major float2x2 rows;
};
#pragma pack_matrix(row_major)
struct After {
    float2x2 plain;
    column_major float2x2 columns;
};
struct Both {
    Before before;
    After after;
};
RWStructuredBuffer<Both> matrices;

[numthreads(1, 1, 1)]
void main()
{
    float2x2 m = {1, 2, 3, 4};
    Both both = {m, m, m, m};
    matrices[0] = both;
}
