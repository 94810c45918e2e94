#include "backend/opencl/compiler/fold_instances.h"

#include "core/integers.h"
#include "core/row_folds.h"
#include "core/source_names.h"

static void write_instance(FILE *out, const kernel_files *files, combiner fold, int number)
{
    char defines[256];
    const char *type = DTYPES[fold.input].kernel_name;
    snprintf(defines, sizeof defines,
             "#define %s 1\n#define IN %s\n#define OUT %s\n#define IN_FLOAT 1\n#define SKIP_NAN 0\n"
             "#define STATE_BYTES %d\n#define DDOF %d\n#define TAP tap%d\n",
             COMBINERS[fold.id].define, type, type, combiner_state_bytes(&fold), (int)fold.ddof, number);

    const char *texts[] = {defines, files->for_each_fold[0], files->for_each_fold[1]};
    source_names names = {.count = 0};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        source_names_find_macros(&names, texts[i]);
        source_names_find(&names, texts[i]);
    }
    for (int i = 0; i < COUNT_OF(texts); i++)
        source_write_renamed(out, texts[i], &names, number);
}

void write_fold_instances(FILE *out, const variant *wanted)
{
    const load_signature *load = &wanted->load;
    for (int i = 0; i < load->node_count; i++)
        if (load->nodes[i].op == OP_FOLD)
            write_instance(out, wanted->files, fold_combiner(&load->nodes[i]), i);
}
