#include "kit.h"

static int checks;

void check(int holds, const char *claim, const char *file, int line) {
    checks++;
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n  the last error was: %s\n", file, line, claim, pw_last_error());
        exit(1);
    }
}

const PwAim AHEAD = {.ray = {.dir = {0, 0, -1}}};

PwScene *three_spheres(void) {
    const PwVec3 centres[] = {{1, 0, -10}, {0.4, 0, -40}, {0, 3, -10}};
    PwScene *scene;
    PwTarget ball;
    OK(pw_scene_new(&scene));
    OK(pw_target_init(&ball, sizeof ball));
    ball.shape = PW_SHAPE_SPHERE;
    ball.radius = 0.5;
    for (int i = 0; i < 3; i++) {
        ball.at = centres[i];
        OK(pw_scene_insert(scene, i + 1, &ball));
    }
    return scene;
}

PwCamera *lens(void) {
    PwCamera *camera;
    PwPose pose;
    OK(pw_camera_new(&camera));
    OK(pw_pose_init(&pose, sizeof pose));
    pose.fov = 90;
    pose.viewport = (PwViewport){0, 0, 800, 600};
    OK(pw_camera_set_pose(camera, &pose));
    return camera;
}

int best(const PwScene *scene, const PwAim *aim, const PwRule *rule, const PwFilter *filter) {
    PwHit hit;
    size_t count;
    OK(pw_scene_pick(scene, aim, rule, filter, &hit, 1, &count));
    return count ? (int)hit.id : -1;
}

int main(void) {
    test_picks();
    test_defaults();
    test_drawn();
    test_scans();
    test_sight();
    test_over_time();
    test_play();
    test_boundary();
    printf("C: %d checks passed\n", checks);
    return 0;
}
