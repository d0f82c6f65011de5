// What is hidden, and what comes first, when nothing is set.
#include "kit.h"

static void walls_hide_unless_blockers_is_0(void) {
    PwScene *scene = three_spheres();
    PwMesh *wall;
    PwFilter filter;
    OK(pw_mesh_new_cuboid(&(PwBounds){{-9, -9, -6}, {9, 9, -5}}, &wall));
    OK(pw_scene_insert_occluder(scene, 8, wall, NULL));
    OK(pw_filter_init(&filter, sizeof filter));
    CHECK(best(scene, &AHEAD, NULL, NULL) == -1 && best(scene, &AHEAD, NULL, &filter) == -1);

    // A vision's own mask goes on working with a default filter.
    PwObserver guard;
    PwVision vision;
    PwSeen seen[3];
    size_t count;
    OK(pw_observer_init(&guard, sizeof guard));
    OK(pw_vision_init(&vision, sizeof vision));
    guard.dir.z = -1;
    vision.blockers = 2;
    OK(pw_scene_see(scene, &guard, 1, &vision, 1, &filter, seen, 3, &count));
    CHECK(count == 2);
    filter.has_blockers = 1;
    OK(pw_scene_see(scene, &guard, 1, &vision, 1, &filter, seen, 3, &count));
    CHECK(count == 0);

    filter.blockers = 0;
    CHECK(best(scene, &AHEAD, NULL, &filter) == 2);
    OK(pw_mesh_free(wall));
    OK(pw_scene_free(scene));
}

static void a_room_comes_last_and_range_goes_by_the_nearest_part(void) {
    PwScene *scene = three_spheres();
    PwTarget room;
    PwFilter filter;
    OK(pw_target_init(&room, sizeof room));
    room.shape = PW_SHAPE_BOX;
    room.at.z = -1;
    room.half_extents = (PwVec3){50, 50, 50};
    OK(pw_scene_insert(scene, 4, &room));
    OK(pw_filter_init(&filter, sizeof filter));
    filter.max_range = 39.8;
    CHECK(best(scene, &AHEAD, NULL, NULL) == 2 && best(scene, &AHEAD, NULL, &filter) == 2);
    OK(pw_scene_free(scene));
}

void test_defaults(void) {
    PwTargetingSettings settings;
    OK(pw_targeting_settings_init(&settings, sizeof settings, PW_TARGETING_PRESET_LOCK_ON));
    NEAR(settings.eye_height, 1.6);
    walls_hide_unless_blockers_is_0();
    a_room_comes_last_and_range_goes_by_the_nearest_part();
}
