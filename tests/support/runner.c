// The main function of test programs. A fuzzer brings its own.
#include "support/harness.h"

#define MOST_TESTS 128

static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;

static void run_one(void **state)
{
    seed_random(1);
    set_context("");
    (*(CMUnitTestFunction *)*state)(NULL);
    set_context("");
}

static int clean_up(void **state)
{
    (void)state;
    if (*current_context())
        (void)fprintf(stderr, "while trying: %s\n", current_context());
    release_all();
    return 0;
}

void register_test(const char *name, CMUnitTestFunction test)
{
    static CMUnitTestFunction bodies[MOST_TESTS];
    if (test_count == MOST_TESTS)
        abort();
    bodies[test_count] = test;
    tests[test_count] = (struct CMUnitTest){name, run_one, NULL, clean_up, &bodies[test_count]};
    test_count++;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
