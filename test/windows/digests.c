/* Prints a hash of the result at each stop of the tour, which launches every kernel. The other tests
 * show that those results are right on Linux, and on the same driver, Windows must give the same bits. usage: digests
 * FOLDER */
#include <inttypes.h>
#include <stdio.h>

#include "trust/tour.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    int failures = 0;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .products = TLF_PRODUCTS_TILED));
    tlf_scope *scope = tlf_scope_open();
    tour_inputs inputs = tour_prepare(context, argv[1]);
    for (const tour_stop *stop = TOUR; stop < TOUR + TOUR_LENGTH; stop++) {
        uint64_t digest = tour_visit(stop, &inputs);
        printf("%s: %016" PRIx64 "\n", stop->name, digest);
        if (!digest)
            failures += fprintf(stderr, "%s: %s\n", stop->name, tlf_error_message()) > 0;
    }
    tlf_scope_close(scope);
    tlf_close(context);
    return failures > 0;
}
