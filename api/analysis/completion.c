/* What may stand at the cursor. The tokens before it tell a semantic, an attribute or a directive. For the rest, the
 * front end runs on a copy of the text with a probe at the cursor: a name, whose look-up shows the scope or the object,
 * and a stray character, which makes the parser hand over what it has whether or not the statement is whole. */
#include "api/analysis/offers.h"

#include <string.h>

#define PROBE_NAME "__hlslc_cursor"

typedef enum Expected {
    EXPECTED_NOTHING,
    EXPECTED_NAME,
    EXPECTED_MACRO,
    EXPECTED_DIRECTIVE,
    EXPECTED_SEMANTIC,
    EXPECTED_ATTRIBUTE
} Expected;

typedef struct Probe {
    const AnalysisRequest *request;
    Cursor cursor;
    Arena arena;
    NameTable names;
    Lexemes lexemes;
    Span word;            /* that the probe replaces, which may be empty */
    const Lexeme *before; /* the word */
    const Lexeme *directive;
    const char *typed;
    Expected expected;
    Text text; /* with the probe */
    Completions completions;
} Probe;

static Expected expected_in_directive(const Probe *probe)
{
    const Lexeme *hash = probe->directive, *before = probe->before;
    if (before == hash)
        return EXPECTED_DIRECTIVE;
    if (lexeme_is(hash + 1, "define"))
        return before == hash + 1 ? EXPECTED_NOTHING : EXPECTED_NAME;
    bool tests_macros = (hash[1].name && strstr(hash[1].name->text, "if")) || lexeme_is(hash + 1, "undef");
    return tests_macros ? EXPECTED_MACRO : EXPECTED_NOTHING;
}

static void read_surroundings(Probe *probe, const char *text, uint32_t size)
{
    uint32_t offset = probe->cursor.offset;
    probe->lexemes =
        lexemes_read(&probe->arena, &probe->names, arena_string(&probe->arena, text, size), size, (Spans){0});
    const Lexeme *word = lexemes_name_at(&probe->lexemes, offset);
    probe->word = word ? (Span){NULL, word->start, word->end} : (Span){NULL, offset, offset};
    probe->typed = arena_string(&probe->arena, text + probe->word.start, offset - probe->word.start);
    probe->before = lexemes_before(&probe->lexemes, probe->word.start);
    probe->directive = lexemes_directive_at(&probe->lexemes, offset);
    if (lexemes_is_in_literal(&probe->lexemes, offset) || (probe->directive && probe->directive > probe->before))
        probe->expected = EXPECTED_NOTHING;
    else if (probe->directive)
        probe->expected = expected_in_directive(probe);
    else if (lexemes_semantic_follows(&probe->lexemes, probe->before))
        probe->expected = EXPECTED_SEMANTIC;
    else
        probe->expected = lexeme_attribute_follows(probe->before) ? EXPECTED_ATTRIBUTE : EXPECTED_NAME;
}

/* The innermost parenthesis that is open at the cursor, or around `inner`, within the statement. Or NULL. */
static const Lexeme *open_parenthesis(const Probe *probe, const Lexeme *inner)
{
    const Lexeme *before = probe->before;
    bool opens = before->kind == TOKEN_LEFT_PAREN || before->kind == TOKEN_LEFT_BRACE;
    const Lexeme *open = inner ? inner->parent : opens ? before : before->parent;
    while (open && open->kind == TOKEN_LEFT_BRACKET)
        open = open->parent;
    return open && open->kind == TOKEN_LEFT_PAREN && !open->directive ? open : NULL;
}

/* The parentheses are closed for the sake of macros. A macro may still drop the probe, or refuse it as too few
 * arguments: then it is tried again with the names before those parentheses blanked. */
static void write_probe(Probe *probe, bool blanks_callees)
{
    const char *text = probe->lexemes.text;
    Text *copy = &probe->text;
    *copy = (Text){0};
    text_append(&probe->arena, copy, text, probe->word.start);
    text_put(&probe->arena, copy, " " PROBE_NAME " @");
    for (const Lexeme *open = NULL; (open = open_parenthesis(probe, open));) {
        text_put(&probe->arena, copy, ")");
        if (blanks_callees && open[-1].name && !lexeme_is(open - 1, "for"))
            memset(copy->items + open[-1].start, ' ', open[-1].end - open[-1].start);
    }
    text_put(&probe->arena, copy, ";");
    text_append(&probe->arena, copy, text + probe->word.end, probe->lexemes.end->end - probe->word.end);
}

static const char *identify_file(void *user, const char *path)
{
    const AnalysisRequest *request = ((const Probe *)user)->request;
    return request->identify(request->compile.include_user_data, path);
}

static int load_file(void *user, const char *path, const void **data, size_t *size)
{
    const Probe *probe = user;
    const hlslc_request *compile = &probe->request->compile;
    if (!compile->include(compile->include_user_data, path, data, size))
        return false;
    if (!strcmp(identify_file(user, path), probe->cursor.path)) {
        *data = probe->text.items;
        *size = probe->text.count;
    }
    return true;
}

/* In a template, the instances know more than the template alone, and come first. */
static bool offer_at_probe(Offers *offers, const Probe *probe)
{
    Analysis *a = offers->a;
    const Name *name = context_name(a->context, PROBE_NAME);
    for (uint32_t i = 0; i < a->observer.sightings.count && !offers->completions->list.count; i++) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        if (sighting->name != name || sighting_declares(sighting))
            continue;
        offers->cursor = sighting->location;
        if (sighting->kind == SIGHTING_MEMBER)
            offer_members(offers, sighting->type, probe->typed);
        else if (sighting->kind == SIGHTING_QUALIFIED_NAME)
            offer_qualified_names(offers, sighting->scope);
        else if (sighting->kind == SIGHTING_NAME)
            offer_visible_names(offers, sighting->scope);
    }
    return offers->cursor;
}

/* In inactive text, in a macro's body, and where the parser has dropped the probe. */
static void offer_globals(Offers *offers, const Probe *probe)
{
    const Lexeme *before = probe->before;
    bool names_declaration = before->name && !probe->directive && !lexeme_is(before, "return");
    if (before->kind == TOKEN_DOT || before->kind == TOKEN_COLON_COLON || names_declaration)
        return;
    const Symbols *symbols = offers->a->observer.symbols;
    offer_visible_names(offers, symbols ? symbols->global : NULL);
}

/* Returns false if it is worth another try. */
static bool gather(const Probe *probe, Completions *completions, bool is_last_try)
{
    Offers offers = {.a = completions->analysis, .completions = completions};
    if (probe->expected == EXPECTED_DIRECTIVE)
        offer_directives(&offers);
    else if (probe->expected == EXPECTED_MACRO)
        offer_macros(&offers);
    else if (probe->expected == EXPECTED_SEMANTIC)
        offer_semantics(&offers);
    else if (probe->expected == EXPECTED_ATTRIBUTE)
        offer_attributes(&offers, probe->before->kind == TOKEN_COLON_COLON ? "vk::" : "");
    else if (offer_at_probe(&offers, probe))
        return true;
    else if (is_last_try)
        offer_globals(&offers, probe);
    return is_last_try || probe->expected != EXPECTED_NAME;
}

static bool try_probe(Probe *probe, bool blanks_callees)
{
    AnalysisRequest request = {probe->request->compile, identify_file};
    request.compile.include = load_file;
    request.compile.include_user_data = probe;
    write_probe(probe, blanks_callees);
    analysis_free(probe->completions.analysis);
    probe->completions = (Completions){0};
    probe->completions.analysis = analysis_create(&request);
    if (!probe->completions.analysis)
        return true;
    if (setjmp(probe->completions.analysis->context->bail))
        return true;
    return gather(probe, &probe->completions, blanks_callees || !open_parenthesis(probe, NULL));
}

static void run_probe(Probe *probe, const char *text, uint32_t size)
{
    jmp_buf on_exhausted;
    probe->arena.on_exhausted = &on_exhausted;
    if (!setjmp(on_exhausted)) {
        read_surroundings(probe, text, size);
        if (probe->expected != EXPECTED_NOTHING && !try_probe(probe, false))
            try_probe(probe, true);
    }
    arena_free(&probe->arena);
    probe->arena.on_exhausted = NULL;
}

Completions analysis_complete(const AnalysisRequest *request, Cursor cursor, const char *text, uint32_t size)
{
    Probe probe = {.request = request, .cursor = cursor};
    run_probe(&probe, text, size);
    return probe.completions;
}
