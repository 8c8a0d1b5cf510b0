void f() { do { } whlie (1); }
