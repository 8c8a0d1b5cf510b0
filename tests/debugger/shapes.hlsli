struct Box {
    int2 size;
    int depth;
};

int area(int2 sides)
{
    int product = sides.x * sides.y;
    return product + product / sides.y; // at area
}
