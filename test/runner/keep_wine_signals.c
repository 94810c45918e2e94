/* Preloaded under Wine, so that this machine's driver leaves Wine's signal handlers in place. When a program exits,
 * Wine ends its other threads with SIGQUIT. PoCL's LLVM takes that signal with a handler that runs only once, so the
 * signal for a second thread would kill the process. */
#include <signal.h>
#include <stddef.h>

#include "next.h"

int sigaction(int sig, const struct sigaction *act, struct sigaction *oact)
{
    return NEXT(sigaction)(sig, act && act->sa_flags & SA_RESETHAND ? NULL : act, oact);
}
