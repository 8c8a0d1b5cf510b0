#include "support/observer.h"

void observer_add(Context *context, Sighting sighting)
{
    ARRAY_PUSH(&context->arena, &context->observer->sightings, sighting);
}
