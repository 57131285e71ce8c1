/* A host program that embeds Python and converts a model on one of its own threads.
 *
 * Build: cc embed.c -o embed $(python3-config --includes --ldflags --embed)
 * Usage: PYTHONPATH=<folder with trtctypes> ./embed MODEL ENGINE
 */
#include <Python.h>
#include <pthread.h>

/* No stdout and no argv, as in a windowed or service host. `network` is never disposed. */
static const char *SCRIPT =
    "import sys\n"
    "sys.stdout = None\n"
    "del sys.argv\n"
    "import trtctypes as trt\n"
    "def convert(model, engine):\n"
    "    global network\n"
    "    network = trt.Builder().create_network()\n"
    "    trt.OnnxParser(network).parse(model)\n"
    "    shapes = [[max(n, 1) for n in tensor.shape] for tensor in network.inputs]\n"
    "    return trt.build(model, engine, inputs=shapes).size\n";

struct job {
    const char *model, *engine;
    long size;
};

static void *convert(void *argument) {
    struct job *job = argument;
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *module = PyImport_AddModule("__main__");
    PyObject *size = PyObject_CallMethod(module, "convert", "ss", job->model, job->engine);
    if (size)
        job->size = PyLong_AsLong(size);
    else
        PyErr_Print();
    Py_XDECREF(size);
    PyGILState_Release(state);
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s MODEL ENGINE\n", argv[0]);
        return 2;
    }
    Py_InitializeEx(0); /* the host keeps its own signal handlers */
    if (PyRun_SimpleString(SCRIPT)) return 1;

    struct job job = {argv[1], argv[2], -1};
    PyThreadState *main_thread = PyEval_SaveThread();
    pthread_t worker;
    if (pthread_create(&worker, NULL, convert, &job) == 0) pthread_join(worker, NULL);
    PyEval_RestoreThread(main_thread);

    if (Py_FinalizeEx() < 0 || job.size < 0) return 1;
    printf("wrote %ld bytes\n", job.size);
    return 0;
}
