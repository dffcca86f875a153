/* Replaces the stubs of Emscripten's C library that report a success that did not happen. */
#include <emscripten.h>
#include <errno.h>
#include <signal.h>

int flock(int descriptor, int operation);

enum lock_result { LOCK_ACQUIRED, LOCK_BUSY, LOCK_UNSUPPORTED };

EM_JS(enum lock_result, host_lock_file, (int descriptor, int operation),
      { return Module.lockFile(FS.getStream(descriptor).nfd, operation); })

/* With ENOLCK, a run never takes another run's staging directory for an abandoned one. */
int flock(int descriptor, int operation)
{
    enum lock_result result = host_lock_file(descriptor, operation);
    if (result == LOCK_ACQUIRED)
        return 0;
    errno = result == LOCK_BUSY ? EWOULDBLOCK : ENOLCK;
    return -1;
}

EM_JS(void, host_hold_interrupts, (bool is_held), { Module.holdInterrupts(is_held); })

/* The command blocks signals only to hold interrupts while it replaces a job's outputs. */
int pthread_sigmask(int how, const sigset_t *, sigset_t *)
{
    host_hold_interrupts(how == SIG_BLOCK);
    return 0;
}
