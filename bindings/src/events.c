/* The logger, and the queue that carries its messages and build progress to Python.
 * NVIDIA's code never calls Python, so no exception or signal can be lost in a callback. */
#include "internal.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Threads that nobody listens on (TensorRT's workers, another binding's) have no owner who is
 * sure to take their messages, so only a bounded number of warnings and errors wait. */
enum { WARNING = 2, MOST_UNTAGGED = 1000 };

typedef struct event {
    struct event *next;
    uint64_t tag;
    int32_t kind, number;
    char text[];
} event;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static event *first, **end = &first;
static atomic_int queued, untagged;
static _Thread_local uint64_t thread_tag;
static _Thread_local int32_t thread_severity;

void post_event(uint64_t tag, int32_t kind, int32_t number, const char *text) {
    if (!text) text = "";
    size_t size = strlen(text) + 1;
    event *item = malloc(sizeof *item + size);
    if (!item) return;
    *item = (event){.tag = tag, .kind = kind, .number = number};
    memcpy(item->text, text, size);
    pthread_mutex_lock(&lock);
    *end = item;
    end = &item->next;
    queued++;
    untagged += !tag;
    pthread_mutex_unlock(&lock);
}

void trtshim_listen(uint64_t tag, int32_t severity) {
    thread_tag = tag;
    thread_severity = severity;
}

bool trtshim_events_pending(void) { return queued > 0; }

void trtshim_events_take(uint64_t tag, trtshim_result *result) {
    pthread_mutex_lock(&lock);
    for (end = &first; *end;) {
        event *item = *end;
        if (item->tag && item->tag != tag) {
            end = &item->next;
            continue;
        }
        put_number(result, item->kind);
        put_number(result, item->number);
        put_string(result, item->text);
        *end = item->next;
        queued--;
        free(item);
    }
    untagged = 0;
    pthread_mutex_unlock(&lock);
}

static void log_message(void *self, int32_t severity, const char *text) {
    if (thread_tag ? severity <= thread_severity : severity <= WARNING && untagged < MOST_UNTAGGED)
        post_event(thread_tag, severity, 0, text);
}

static interface_info logger_info(void *self) { return (interface_info){"ILogger", 1, 0}; }

static void before_fork(void) { pthread_mutex_lock(&lock); }
static void after_fork(void) { pthread_mutex_unlock(&lock); }

static vtable logger_table;
const void *logger = logger_table.methods;

void events_prepare(void) {
    vtable_clear(&logger_table);
    IMPLEMENT(logger_table, ILogger_getInterfaceInfo, logger_info);
    IMPLEMENT(logger_table, ILogger_log, log_message);
    pthread_atfork(before_fork, after_fork, after_fork);
}
