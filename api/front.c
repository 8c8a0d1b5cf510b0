/* At the end of a header, the front end can be frozen: its arena goes to the shelf, and it continues from there as any
 * other compilation would, with tables of its own for all that later code may change. The few things that have no such
 * table, such as a prototype that gets its body, call context_will_change. The front end then starts again, and does
 * without the header that holds the thing. */
#include "api/front.h"

#include "support/source_map.h"

/* Freezing costs a copy of the tables, and each variant of a header a comparison. */
enum { MOST_FROZEN_BY_ONE_SOURCE = 32, MOST_NEEDED = 256, MOST_VARIANTS = 32 };

/* How many starts may share anything. */
enum { MOST_ATTEMPTS = 3 };

static const Checkpoint beginning;

typedef struct Front {
    Context *context;
    Preprocessor *preprocessor;
    const Checkpoint *checkpoint; /* the latest */
    Parser *parser;               /* with the checker, NULL until a token comes after it */
    Checker *checker;

    Shelf *shelf;
    bool is_sharing; /* until a token comes that no frozen header could hold */
    Dialect dialect;
    FrozenHeaders used;
    uint32_t recordings_left;
    uint64_t newest_usable;  /* serial */
    uint32_t last_shared_id; /* of a name, once sharing has ended */
} Front;

static void check_next(Front *front)
{
    Context *context = front->context;
    const Checkpoint *from = front->checkpoint;
    if (!front->parser) {
        front->parser = from->parser ? parser_continue(front->preprocessor, from->parser)
                                     : parser_begin(front->preprocessor, sema_classify_builtin);
        front->checker = from->checker ? sema_continue(context, from->checker) : sema_begin(context);
    }
    const AstDecl *globals = parser_next(front->parser);
    context_end_stage(context, "parse");
    sema_check_globals(front->checker, globals);
    context_end_stage(context, "check");
}

static bool has_ended(const Front *front)
{
    return front->parser && parser_has_ended(front->parser);
}

static Program *check_rest(Front *front)
{
    while (!has_ended(front))
        check_next(front);
    Program *program = sema_finish(front->checker);
    context_end_stage(front->context, "check");
    return program;
}

/* Once sharing has ended, the shelf's later names are passed over, and their ids go to names of the context's own. */
static Name *lend_name(void *user, const char *text, size_t length)
{
    Front *front = user;
    Name *name = shelf_name(front->shelf, text, length, front->is_sharing);
    if (!front->is_sharing)
        return name && name->id <= front->last_shared_id ? name : NULL;
    if (!name)
        longjmp(front->context->bail, ARENA_EXHAUSTED);
    return name;
}

static Location lend_locations(void *shelf, uint32_t count)
{
    return shelf_locations(shelf, count);
}

static void use_header(Front *front, FrozenHeader *header)
{
    Context *context = front->context;
    ARRAY_PUSH(&context->arena, &front->used, header);
    context->models.lowest = MAXIMUM(context->models.lowest, header->models.lowest);
    context->models.highest = MINIMUM(context->models.highest, header->models.highest);
    front->checkpoint = header->after;
    front->parser = NULL;
    front->checker = NULL;
}

static void start_header(Front *front)
{
    Context *context = front->context;
    Preprocessor *preprocessor = front->preprocessor;
    HeaderKey key = {front->checkpoint, recording_pending_path(preprocessor), front->dialect};
    unsigned model = context->options->shader_model, variants = 0;
    bool is_settled = recording_is_settled(preprocessor);
    for (FrozenHeader *header = NULL; is_settled && (header = shelf_find(front->shelf, &key, header));) {
        bool fits =
            header->serial <= front->newest_usable && model >= header->models.lowest && model <= header->models.highest;
        Replay outcome = fits ? recording_replay(preprocessor, header->record) : REPLAY_DIFFERS;
        if (outcome == REPLAY_DONE) {
            context->reused_headers++;
            use_header(front, header);
            return;
        }
        if (outcome == REPLAY_STALE)
            shelf_drop(front->shelf, header);
        else
            variants++;
    }
    bool records = is_settled && front->recordings_left && front->used.count < MOST_NEEDED && variants < MOST_VARIANTS;
    front->recordings_left -= records;
    recording_enter_header(preprocessor, records ? arena_copy(&context->arena, &key, sizeof key) : NULL);
}

static void end_header(Front *front)
{
    Context *context = front->context;
    Arena *arena = &context->arena;
    const void *key = NULL;
    bool is_settled = recording_is_settled(front->preprocessor);
    const HeaderRecord *record = recording_leave_header(front->preprocessor, &key);
    if (!record)
        return;
    FrozenHeader contents = {*(const HeaderKey *)key, context->models, record, front->checkpoint, .needs = front->used};
    if (!is_settled) {
        Checkpoint now = front->parser ? (Checkpoint){front->parser, front->checker} : *front->checkpoint;
        contents.after = arena_copy(arena, &now, sizeof now);
    }
    FrozenHeader *header = shelf_add(front->shelf, &contents, arena);
    if (!header)
        longjmp(context->bail, ARENA_EXHAUSTED);
    use_header(front, header);
}

static Dialect dialect_of(const Options *options)
{
    WarningPolicy policy = {0};
    warning_policy_init(&policy, options);
    return (Dialect){options->hlsl_version,           options->enable_16bit_types, options->ignore_line_directives,
                     options->legacy_macro_expansion, options->no_warnings,        policy.initial};
}

static void share_headers(Front *front)
{
    Context *context = front->context;
    front->is_sharing = true;
    front->dialect = dialect_of(context->options);
    context->names = (NameTable){.lend = lend_name, .lender = front};
    context->models = (ModelRange){0, UINT32_MAX};
    context->sources->lend = lend_locations;
    context->sources->lender = front->shelf;
    Preprocessor *preprocessor = front->preprocessor = preprocessor_create(context);
    if (context->sources->next_in_file > FIRST_LENT_LOCATION)
        context_stop_sharing(context, NULL);
    recording_start(preprocessor);
    while (!has_ended(front)) {
        Boundary boundary = recording_advance(preprocessor);
        if (boundary == BOUNDARY_HEADER_START)
            start_header(front);
        else if (boundary == BOUNDARY_HEADER_END)
            end_header(front);
        else if (recording_is_under_way(preprocessor))
            check_next(front);
        else
            break;
    }
    if (context->arena.given_away)
        arena_leave_chunk(&context->arena);
    recording_stop(preprocessor);
    front->is_sharing = false;
    front->last_shared_id = context->names.last_id = shelf_last_name_id(front->shelf);
    context->sources->lend = NULL;
}

/* Returns NULL after a conflict, with the context as it was before. */
static Program *try_sharing(Front *front)
{
    Context *context = front->context;
    jmp_buf on_conflict;
    if (setjmp(on_conflict)) {
        context->on_conflict = NULL;
        context->names = (NameTable){0};
        context->diagnostics = NULL;
        context->error_count = context->reused_headers = 0;
        context->lacks_include = false;
        context->sources->lend = NULL;
        source_rewind(context);
        return NULL;
    }
    context->on_conflict = &on_conflict;
    share_headers(front);
    Program *program = check_rest(front);
    context->on_conflict = NULL;
    return program;
}

Program *front_check(Context *context, Shelf *shelf)
{
    Front plan = {context, .checkpoint = &beginning, .shelf = shelf, .recordings_left = MOST_FROZEN_BY_ONE_SOURCE,
                  .newest_usable = UINT64_MAX};
    for (unsigned attempt = 0; shelf && plan.newest_usable && attempt < MOST_ATTEMPTS; attempt++) {
        Program *program = try_sharing(arena_copy(&context->arena, &plan, sizeof plan));
        if (program)
            return program;
        plan.newest_usable = MAXIMUM(shelf_holder(shelf, context->conflict), 1) - 1;
        plan.recordings_left = 0;
    }
    shelf_declare_names(&context->arena, &context->names);
    plan.preprocessor = preprocessor_create(context);
    return check_rest(&plan);
}
