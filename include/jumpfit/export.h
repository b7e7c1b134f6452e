/* Marks a function as part of the ABI: exported, with C linkage. */
#ifndef JUMPFIT_EXPORT_H
#define JUMPFIT_EXPORT_H

#ifdef __cplusplus
#define JUMPFIT_LINKAGE extern "C"
#else
#define JUMPFIT_LINKAGE extern
#endif

#ifdef __GNUC__
#define JUMPFIT_API JUMPFIT_LINKAGE __attribute__((visibility("default")))
#else
#define JUMPFIT_API JUMPFIT_LINKAGE
#endif

#endif
