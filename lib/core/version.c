#include <jumpfit/version.h>

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *jumpfit_version(void) {
    return VERSION_TEXT(JUMPFIT_VERSION_MAJOR, JUMPFIT_VERSION_MINOR, JUMPFIT_VERSION_PATCH);
}
