/* Preloaded into a process, this makes every disk sync take DELAY_MS longer. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(DELAY_MS * 1000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(DELAY_MS * 1000);
    return syscall(SYS_fdatasync, file);
}
