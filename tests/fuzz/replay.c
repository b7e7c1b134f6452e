/* Runs a fuzz target without libFuzzer: on the files in some folders, and on seeded random changes
 * of them. Usage: fuzz_TARGET -runs=COUNT FOLDER... */
#include "input.h"

#include "core/random.h"
#include "nn/file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void replay(const char *path, size_t changed_runs) {
    jf_pool pool = {0};
    char *bytes = NULL;
    size_t size = 0;
    require(jf_read_file(path, SIZE_MAX / 2, &pool, &bytes, &size) == JUMPFIT_OK && size > 0);
    LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    uint8_t *changed = JF_NEW(&pool, uint8_t, size);
    require(changed);
    for (size_t run = 0; run < changed_runs; run++) {
        jf_random random = jf_random_stream(size, run);
        memcpy(changed, bytes, size);
        for (size_t edits = 1 + run % 16; edits > 0; edits--)
            changed[jf_random_index(&random, size)] = (uint8_t)jf_random_bits(&random);
        LLVMFuzzerTestOneInput(changed, size);
    }
    jf_pool_free(&pool);
}

int main(int argc, char **argv) {
    require(argc > 2 && strncmp(argv[1], "-runs=", 6) == 0);
    const size_t runs = strtoul(argv[1] + 6, NULL, 10);
    for (int k = 2; k < argc; k++) {
        char pattern[4096];
        (void)snprintf(pattern, sizeof pattern, "%s/*", argv[k]);
        glob_t files;
        require(glob(pattern, 0, NULL, &files) == 0);
        for (size_t f = 0; f < files.gl_pathc; f++)
            replay(files.gl_pathv[f], runs / files.gl_pathc);
        globfree(&files);
    }
    return 0;
}
