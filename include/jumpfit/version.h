/* The version of these headers and of the loaded library. */
#ifndef JUMPFIT_VERSION_H
#define JUMPFIT_VERSION_H

#include <jumpfit/export.h>

/* The major version is the soname's: it changes only when the ABI breaks. */
#define JUMPFIT_VERSION_MAJOR 1
#define JUMPFIT_VERSION_MINOR 1
#define JUMPFIT_VERSION_PATCH 0

/* "major.minor.patch" of the library that is loaded. */
JUMPFIT_API const char *jumpfit_version(void);

#endif
