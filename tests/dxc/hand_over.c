/* Which calls the stand-in hands to a real DXC that lies beside it. */
#include "tests/dxc/pretend.h"
#include "tests/unit/check.h"

static const char SHADER[] = "[numthreads(1, 1, 1)] void main() {}";
static const Buffer SOURCE = {SHADER, sizeof SHADER, CODE_PAGE_UTF8};

static void test_newest(void *compiler)
{
    const CompilerMethods *methods = METHODS(Compiler, compiler);
    const wchar_t *arguments[] = {L"-Tcs_6_0", L"-I", L"/spirv", L"-spirv"}, *preprocessing[] = {L"-P"};
    void *result = NULL, *module = NULL;
    CHECK(methods->compile(compiler, &SOURCE, arguments, 3, NULL, &ID_RESULT, &result) == REAL_COMPILED);
    CHECK(result == arguments[2]);
    CHECK(methods->compile(compiler, &SOURCE, preprocessing, 1, NULL, &ID_RESULT, &result) == REAL_COMPILED);
    CHECK(methods->disassemble(compiler, &SOURCE, &ID_RESULT, &result) == REAL_DISASSEMBLED && result == &SOURCE);

    CHECK(methods->compile(compiler, &SOURCE, arguments, 4, NULL, &ID_RESULT, &result) == S_OK);
    CHECK(METHODS(Result, result)->primary(result, &module) == S_OK && !release(result));
    Buffer words = {METHODS(Blob, module)->data(module), METHODS(Blob, module)->size(module), 0};
    CHECK(methods->disassemble(compiler, &words, &ID_RESULT, &result) == S_OK);
    CHECK(!release(result) && !release(module));
}

static void test_older(void *compiler, void *source)
{
    const OldCompilerMethods *old = METHODS(OldCompiler, compiler);
    const wchar_t *name = L"a.hlsl", *profile = L"cs_6_0", *spirv = L"-spirv";
    void *result = NULL, *debug = NULL;
    CHECK(old->compile(compiler, source, name, NULL, profile, NULL, 0, NULL, 0, NULL, &result) == REAL_COMPILED_OLD);
    CHECK(result == profile);
    CHECK(old->preprocess(compiler, source, name, NULL, 0, NULL, 0, NULL, &result) == REAL_PREPROCESSED);
    CHECK(result == name);
    CHECK(old->disassemble(compiler, source, &result) == REAL_DISASSEMBLED_OLD && result == source);
    CHECK(old->compile_with_debug(compiler, source, name, NULL, profile, NULL, 0, NULL, 0, NULL, &result, NULL,
                                  &debug) == REAL_COMPILED_WITH_DEBUG);
    CHECK(debug == source);
    CHECK(old->compile(compiler, source, name, NULL, profile, &spirv, 1, NULL, 0, NULL, &result) == S_OK);
    CHECK(!release(result));
}

int main(void)
{
    void *compiler = NULL, *older = NULL, *utilities = NULL, *source = NULL, *result = NULL;
    CHECK(DxcCreateInstance(&CLASS_COMPILER, &ID_COMPILER_3, &compiler) == S_OK);
    CHECK(DxcCreateInstance(&CLASS_UTILITIES, &ID_UTILITIES, &utilities) == S_OK);
    CHECK(query(compiler, &ID_COMPILER_2, &older) == S_OK);
    const UtilitiesMethods *methods = METHODS(Utilities, utilities);
    CHECK(methods->pin(utilities, SHADER, sizeof SHADER, CODE_PAGE_UTF8, &source) == S_OK);
    test_newest(compiler);
    test_older(older, source);
    CHECK(methods->create_reflection(utilities, &SOURCE, &ID_UNKNOWN, &result) == REAL_REFLECTED && result == &SOURCE);
    CHECK(DxcCreateInstance2(source, &CLASS_VALIDATOR, &ID_UNKNOWN, &result) == REAL_CREATED_WITH_ALLOCATOR);
    CHECK(result == source);
    CHECK(DxcCreateInstance(&CLASS_VALIDATOR, &ID_UNKNOWN, &result) == REAL_CREATED && !*(unsigned long *)result);
    CHECK(!release(source) && !release(utilities) && release(older) == 1 && !release(compiler));
    return 0;
}
