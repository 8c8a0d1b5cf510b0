namespace outer { int value; } using namespace outer; using value::member;
