/* TensorRT's plugin registry. */
#include "internal.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

bool trtshim_plugins_init_standard(const char *path) {
    void *handle = dlopen(path, RTLD_LAZY);
    bool (*init)(void *, const char *) = handle ? dlsym(handle, "initLibNvInferPlugins") : NULL;
    return init && init(&logger, "");
}

int32_t trtshim_plugins_probe(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); /* no inherited crash handler: the parent reports it */
        signal(SIGABRT, SIG_DFL);
        dlopen(path, RTLD_NOW);
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

bool trtshim_plugins_load(const char *path) {
    return CALL(void *, library.plugin_registry(), IPluginRegistry_loadLibrary, path) != NULL;
}

int32_t trtshim_plugins_count(void) {
    int32_t count = 0;
    enum trtshim_slot list = HAS(IPluginRegistry_getAllCreators)
                                 ? TRTSHIM_IPluginRegistry_getAllCreators
                                 : TRTSHIM_IPluginRegistry_getPluginCreatorList;
    CALL_SLOT(void *, library.plugin_registry(), list, &count);
    return count;
}

bool trtshim_plugins_have(const char *name, const char *version, const char *space) {
    enum trtshim_slot find = HAS(IPluginRegistry_getCreator)
                                 ? TRTSHIM_IPluginRegistry_getCreator
                                 : TRTSHIM_IPluginRegistry_getPluginCreator;
    return CALL_SLOT(void *, library.plugin_registry(), find, name, version, space) != NULL;
}
