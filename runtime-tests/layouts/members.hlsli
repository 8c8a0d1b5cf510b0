// A constant buffer whose members each layout places differently.
struct Nested {
    float inner;
};

cbuffer Constants {
    float scalar;
    float3 triple;
    float2 pair;
    float elements[2];
    float afterArray;
    float2x2 columns;
    row_major float3x2 rows;
    Nested nested;
    float afterStruct;
};

void emitMembers()
{
    emit(float3(scalar, triple.x, pair.x));
    emit(float3(elements[0], elements[opaque(1)], afterArray));
    emit(columns[0]);
    emit(float2(rows._11, rows._22));
    emit(float2(nested.inner, afterStruct));
}
