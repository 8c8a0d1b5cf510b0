// Methods see later members, may be static or defined outside, and act on the object itself.
// --expect output = int 12 48 3 9 2 6
#include "../emit.hlsli"

struct Box {
    int area() { return width * height; }
    void grow(int factor);
    Box transposed()
    {
        Box box = {this.height, this.width};
        return box;
    }
    static Box square(int side)
    {
        Box box = {side, side};
        return box;
    }
    static const int sides = 2;
    int width, height;
};

void Box::grow(int factor)
{
    width *= factor;
    height *= factor;
}

[numthreads(1, 1, 1)]
void main()
{
    Box boxes[2] = {3, 4, 3, 4};
    emit(boxes[0].area());
    boxes[opaque(1)].grow(2);
    emit(int2(boxes[1].area(), boxes[0].width));
    emit(int2(Box::square(3).area(), Box::sides));
    emit(boxes[1].transposed().height);
}
