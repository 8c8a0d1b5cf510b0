// Member operators keep the precedence of the built-in ones.
// --expect output = int -4 12 1 0 12 -28
#include "../emit.hlsli"

struct Complex {
    int re, im;
    Complex operator+(Complex other)
    {
        Complex sum = {re + other.re, im + other.im};
        return sum;
    }
    Complex operator*(Complex other)
    {
        Complex product = {re * other.re - im * other.im, re * other.im + im * other.re};
        return product;
    }
    bool operator==(Complex other) { return re == other.re && im == other.im; }
    int operator[](int index) { return index ? im : re; }
    int operator()(int a, int b) { return a * re + b * im; }
};

[numthreads(1, 1, 1)]
void main()
{
    Complex a = {opaque(1), 2}, b = {3, 4};
    Complex c = a + a * b;
    emit(int2(c.re, c.im));
    emit(bool2(a == a, a == b));
    emit(int2(c[1], c(1, -2)));
}
