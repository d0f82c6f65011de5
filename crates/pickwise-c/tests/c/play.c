// Aim assist, leading, alerts, and the actions that came with them.
#include "kit.h"

static void a_slowed_turn(PwScene *scene) {
    PwAssist *assist;
    PwAssistSettings settings;
    PwAssistInput input;
    PwAssistReport report;
    OK(pw_assist_new(&assist));
    OK(pw_assist_settings(assist, &settings, sizeof settings));
    settings.strength = 2;
    REFUSED(pw_assist_set_settings(assist, &settings), INVALID, "strength");
    settings.strength = 1;
    OK(pw_assist_set_settings(assist, &settings));
    OK(pw_assist_input_init(&input, sizeof input));
    REFUSED(pw_assist_update(assist, scene, &input, NULL, &report), INVALID, "dir");
    input.ray = AHEAD.ray;
    input.turn.x = 10;
    OK(pw_assist_update(assist, scene, &input, NULL, &report));
    CHECK(report.has_target && report.target == 2);
    NEAR(report.turn.x, 4);
    NEAR(report.shot.z, -1);
    OK(pw_assist_free(assist));
}

static void a_led_shot(void) {
    PwShot shots[4];
    size_t count;
    const PwVec3 from = {0, 0, 0}, at = {0, 0, -8}, velocity = {6, 0, 0};
    OK(pw_lead(&from, 10, &at, &velocity, NULL, shots, 4, &count));
    CHECK(count == 1);
    NEAR(shots[0].dir.x, 0.6);
    NEAR(shots[0].time, 1);
    REFUSED(pw_lead(&from, 0, &at, NULL, NULL, shots, 4, &count), INVALID, "speed");
}

static void a_noise(const PwScene *scene) {
    PwAwareness *awareness;
    PwAwarenessEvent event;
    size_t count;
    const PwVec3 at = {1, 2, 3};
    OK(pw_awareness_new(&awareness));
    REFUSED(pw_awareness_alert(awareness, 9, 1, &at, -1), INVALID, "level");
    OK(pw_awareness_alert(awareness, 9, 1, &at, 0.5));
    OK(pw_awareness_update(awareness, scene, 0, NULL, 0, NULL, 0, NULL));
    OK(pw_awareness_events(awareness, &event, 1, &count));
    CHECK(count == 1 && event.kind == PW_AWARENESS_EVENT_KIND_NOTICED && event.last_position.z == 3);
    OK(pw_awareness_free(awareness));
}

static void a_chest_in_a_fight(const PwScene *scene) {
    PwCamera *camera = lens();
    PwTargeter *targeter;
    PwFrame frame;
    PwFilter chests;
    PwTargetingReport report;
    PwBool found;
    const uint64_t enemies[] = {1, 2};
    uint64_t id;
    OK(pw_targeter_new(PW_TARGETING_PRESET_LOCK_ON, &targeter));
    OK(pw_frame_init(&frame, sizeof frame));
    frame.camera = camera;
    OK(pw_targeter_act(targeter, scene, &frame, &(PwAction){.kind = PW_ACTION_KIND_NEAREST}, &report));
    CHECK(report.target == 1);
    OK(pw_filter_init(&chests, sizeof chests));
    chests.skip = enemies;
    chests.skip_count = 2;
    frame.filter = &chests;
    OK(pw_targeter_usable(targeter, scene, &frame, &id, &found));
    OK(pw_targeter_act(targeter, scene, &frame, &(PwAction){.kind = PW_ACTION_KIND_USE}, &report));
    CHECK(found && id == 3 && report.target == 1 && report.event_count == 1);
    OK(pw_targeter_free(targeter));
    OK(pw_camera_free(camera));
}

static double fog(void *context, const PwSightline *line) { return line->owner == 1 ? *(double *)context : 0; }

static void smoke_and_fog(PwScene *scene) {
    PwMesh *mesh;
    PwOccluder smoke;
    PwVision vision;
    PwObserver guard;
    PwFilter filter;
    PwSeen seen[3];
    size_t count;
    double share = 0.25;
    OK(pw_mesh_new_cuboid(&(PwBounds){{-50, -50, -50}, {50, 50, 50}}, &mesh));
    OK(pw_occluder_init(&smoke, sizeof smoke));
    smoke.transmission = 2;
    REFUSED(pw_scene_insert_occluder(scene, 1, mesh, &smoke), INVALID, "transmission");
    smoke.transmission = 0.5;
    OK(pw_scene_insert_occluder(scene, 1, mesh, &smoke));
    OK(pw_vision_init(&vision, sizeof vision));
    OK(pw_observer_init(&guard, sizeof guard));
    guard.dir = AHEAD.ray.dir;
    OK(pw_scene_see(scene, &guard, 1, &vision, 1, NULL, seen, 3, &count));
    CHECK(count == 2 && seen[0].exposure == 0.5);
    OK(pw_filter_init(&filter, sizeof filter));
    filter.transmission = fog;
    filter.transmission_context = &share;
    OK(pw_scene_see(scene, &guard, 1, &vision, 1, &filter, seen, 3, &count));
    CHECK(count == 1 && seen[0].exposure == 0.25);
    OK(pw_mesh_free(mesh));
}

void test_play(void) {
    PwScene *scene = three_spheres();
    a_slowed_turn(scene);
    a_led_shot();
    a_noise(scene);
    a_chest_in_a_fight(scene);
    smoke_and_fog(scene);
    OK(pw_scene_free(scene));
}
