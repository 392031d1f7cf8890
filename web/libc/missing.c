/* What Rust's standard library links to and Debian 12's wasi-libc lacks. A page has no threads and no files. */
#include <errno.h>

int pthread_attr_init(void *attributes) { return 0; }
int pthread_attr_destroy(void *attributes) { return 0; }
int pthread_attr_setstacksize(void *attributes, unsigned long size) { return 0; }
int pthread_create(void *thread, const void *attributes, void *(*run)(void *), void *argument) { return ENOTSUP; }
int pthread_detach(void *thread) { return ENOTSUP; }
int pthread_join(void *thread, void **result) { return ENOTSUP; }

char *realpath(const char *path, char *out) {
    errno = ENOSYS;
    return 0;
}
