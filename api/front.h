/* Runs the front end: parses and checks one global declaration after another. */
#ifndef HLSLC_API_FRONT_H
#define HLSLC_API_FRONT_H

#include "api/shelf.h"

/* With a shelf, the headers that the source begins with are taken from it where it has them, and are left on it where
 * it has not. The result is the same. The program may point into the shelf. */
Program *front_check(Context *context, Shelf *shelf);

#endif
