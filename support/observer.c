#include "support/observer.h"

void observer_add(Context *context, const Sighting *sighting)
{
    ARRAY_PUSH(&context->arena, &context->observer->sightings, *sighting);
}
