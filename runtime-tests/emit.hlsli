// Lets a single-threaded test append values to `output`, a word for each scalar.
#pragma once

RWStructuredBuffer<uint> output;
static uint emitted = 0;

void emit(uint value) { output[emitted++] = value; }
void emit(int value) { emit(asuint(value)); }
void emit(float value) { emit(asuint(value)); }
void emit(bool value) { emit(uint(value)); }

#define EMIT_VECTORS(T) \
    void emit(T##2 value) { emit(value.x); emit(value.y); } \
    void emit(T##3 value) { emit(value.xy); emit(value.z); } \
    void emit(T##4 value) { emit(value.xy); emit(value.zw); }

EMIT_VECTORS(uint)
EMIT_VECTORS(int)
EMIT_VECTORS(float)
EMIT_VECTORS(bool)

// The last word of `output` is zero, but the compiler cannot know that.
#define opaque(value) ((value) + int(output[1023]))
