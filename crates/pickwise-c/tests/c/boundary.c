// Mistakes, and threads.
#include <pthread.h>

#include "kit.h"

static void mistakes_get_errors(PwScene *scene) {
    PwHit hit;
    PwRule rule;
    PwTarget target;
    PwFilter filter;
    size_t count;
    REFUSED(pw_scene_new(NULL), NULL, "scene");
    REFUSED(pw_scene_pick(NULL, &AHEAD, NULL, NULL, &hit, 1, &count), NULL, "scene");
    REFUSED(pw_scene_pick(scene, NULL, NULL, NULL, &hit, 1, &count), NULL, "aim");
    REFUSED(pw_scene_pick(scene, &AHEAD, NULL, NULL, NULL, 1, &count), NULL, "hits");
    REFUSED(pw_scene_pick(scene, &AHEAD, NULL, NULL, &hit, 1, NULL), NULL, "count");
    REFUSED(pw_scene_pick(scene, &AHEAD, NULL, NULL, &hit, (size_t)-1, &count), INVALID, "hits");
    REFUSED(pw_rule_init(&rule, sizeof rule, 99), INVALID, "from 0 to 5, not 99");
    REFUSED(pw_rule_init(&rule, 8, PW_RULE_KIND_ANGLE), INVALID, "struct_size");
    memset(&rule, 0, sizeof rule);
    REFUSED(pw_scene_pick(scene, &AHEAD, &rule, NULL, &hit, 1, &count), INVALID, "struct_size");
    OK(pw_filter_init(&filter, sizeof filter));
    filter.skip_count = 2;
    REFUSED(pw_scene_pick(scene, &AHEAD, NULL, &filter, &hit, 1, &count), NULL, "skip");

    OK(pw_target_init(&target, sizeof target));
    REFUSED(pw_scene_insert(scene, 2, &target), ID_TAKEN, "2");
    REFUSED(pw_scene_set(scene, 9, &target), UNKNOWN_ID, "9");
    target.shape = 77;
    REFUSED(pw_scene_set(scene, 2, &target), INVALID, "shape");
    const float corners[9] = {0};
    const uint32_t indices[] = {0, 1, 3};
    PwMesh *mesh;
    REFUSED(pw_mesh_new(&(PwPoints){corners, 3, 8, PW_SCALAR_FLOAT}, NULL, 0, &mesh), INVALID, "stride");
    REFUSED(pw_mesh_new(&(PwPoints){corners, 3, 0, PW_SCALAR_FLOAT}, indices, 2, &mesh), INVALID, "threes");
    REFUSED(pw_mesh_new(&(PwPoints){corners, 3, 0, PW_SCALAR_FLOAT}, indices, 3, &mesh), INVALID, "3");
    CHECK(mesh == NULL);
    OK(pw_mesh_free(mesh));
    CHECK(best(scene, &AHEAD, NULL, NULL) == 2);
}

// A short struct is on the heap, where valgrind sees an overrun.
static void a_struct_of_another_size_is_refused(PwScene *scene) {
    uint32_t size = offsetof(PwRule, min_radius);
    void *rule = calloc(size, 1);
    PwHit hit;
    size_t count;
    REFUSED(pw_rule_init(rule, size, PW_RULE_KIND_SCREEN), INVALID, "this library's header");
    memcpy(rule, &size, sizeof size);
    REFUSED(pw_scene_pick(scene, &AHEAD, rule, NULL, &hit, 1, &count), INVALID, "`rule` has a `struct_size`");
    free(rule);

    PwVision vision;
    PwObserver guards[2];
    PwSeen seen[4];
    OK(pw_vision_init(&vision, sizeof vision));
    OK(pw_observer_init(&guards[0], sizeof guards[0]));
    guards[0].dir.z = -1;
    guards[1] = guards[0];
    guards[1].struct_size += 8;
    REFUSED(pw_scene_see(scene, guards, 2, &vision, 1, NULL, seen, 4, &count), INVALID, "`observers` has a");
    CHECK(pw_abi_version() == PW_ABI_VERSION && strchr(pw_version(), '.'));
}

static void *meddle(void *scene) {
    CHECK(*pw_last_error() == 0);
    CHECK(best(scene, &AHEAD, NULL, NULL) == 2);
    REFUSED(pw_scene_remove(scene, 2), BUSY, "scene");
    return scene;
}

static double meddle_during_a_query(void *scene, const PwHit *hit) {
    pthread_t thread;
    (void)hit;
    REFUSED(pw_scene_free(scene), BUSY, "scene");
    CHECK(pthread_create(&thread, NULL, meddle, scene) == 0 && pthread_join(thread, NULL) == 0);
    return 1;
}

static void a_query_allows_queries_and_no_edits(PwScene *scene) {
    PwFilter filter;
    OK(pw_filter_init(&filter, sizeof filter));
    filter.adjust = meddle_during_a_query;
    filter.adjust_context = scene;
    CHECK(best(scene, &AHEAD, NULL, &filter) == 2 && strstr(pw_last_error(), "in use"));
}

void test_boundary(void) {
    PwScene *scene = three_spheres();
    mistakes_get_errors(scene);
    a_struct_of_another_size_is_refused(scene);
    a_query_allows_queries_and_no_edits(scene);
    OK(pw_scene_free(scene));
}
