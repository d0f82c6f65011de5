// Neighbours, selections with no camera, and saved indexes.
#include "kit.h"

// A wall of 20 by 20 points, 1 apart, 10 ahead. Point 210 is straight ahead.
static PwCloud *wall(void) {
    PwVec3 grid[400];
    PwCloud *cloud;
    for (int i = 0; i < 400; i++) {
        grid[i] = (PwVec3){i % 20 - 10, i / 20 - 10, -10};
    }
    OK(pw_cloud_new(&(PwPoints){grid, 400, 0, PW_SCALAR_DOUBLE}, NULL, &cloud));
    return cloud;
}

// It takes over the cloud.
static PwScene *scene_of(PwCloud *cloud) {
    PwScene *scene;
    OK(pw_scene_new(&scene));
    OK(pw_scene_insert_cloud(scene, 9, cloud, NULL));
    OK(pw_cloud_free(cloud));
    return scene;
}

// It frees the scene.
static void finds_neighbours(PwScene *scene) {
    const PwVec3 places[] = {{0.1, 0, -10}, {0, 0, 50}, {-10, -10, -10}};
    PwNeighbour found[8];
    size_t count, counts[3];
    OK(pw_scene_near(scene, places, 2, INFINITY, NULL, found, 8, &count));
    CHECK(count == 2 && found[0].id == 9 && found[0].index == 210 && found[1].index == 211);
    NEAR(found[1].distance, 0.9);
    OK(pw_scene_near_many(scene, &(PwPoints){places, 3, 0, PW_SCALAR_DOUBLE}, 0, 1.2, NULL, counts, found, 8, &count));
    CHECK(count == 8 && counts[0] == 5 && counts[1] == 0 && counts[2] == 3 && found[5].index == 0);
    REFUSED(pw_scene_near(scene, places, 0, INFINITY, NULL, found, 8, &count), INVALID, "radius");
    OK(pw_scene_free(scene));
}

static void an_outline_selects_with_no_camera(void) {
    const PwVec3 corners[] = {{-0.5, -0.5, 0}, {2.5, -0.5, 0}, {-0.5, 2, 0}};
    PwScene *scene = scene_of(wall());
    PwFilter filter;
    PwSelected selected[4];
    uint64_t mask[7], total;
    size_t count;
    OK(pw_filter_init(&filter, sizeof filter));
    filter.inside = corners;
    filter.inside_count = 3;
    OK(pw_scene_select(scene, NULL, NULL, &filter, selected, 4, &count));
    CHECK(count == 3 && selected[0].index == 210 && selected[1].index == 211 && selected[2].index == 230);
    OK(pw_filter_init(&filter, sizeof filter));
    filter.outside = corners;
    filter.outside_count = 3;
    OK(pw_scene_select_mask(scene, NULL, NULL, &filter, 9, &total, mask, 7, &count));
    CHECK(total == 397);
    filter.outside_count = 2;
    REFUSED(pw_scene_select(scene, NULL, NULL, &filter, selected, 4, &count), INVALID, "at least 3");
    OK(pw_scene_free(scene));
}

static void a_saved_cloud_opens_from_bytes_and_from_a_file(void) {
    const char *path = "wall-of-the-c-tests.pwi";
    PwCloud *cloud = wall();
    size_t length;
    REFUSED(pw_cloud_to_bytes(cloud, NULL, 0, &length), SHORT_BUFFER, "bytes");
    char *bytes = malloc(length);
    OK(pw_cloud_to_bytes(cloud, bytes, length, &length));
    OK(pw_cloud_free(cloud));
    OK(pw_cloud_from_bytes(bytes, length, &cloud));
    finds_neighbours(scene_of(cloud));

    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    OK(pw_cloud_open(path, strlen(path), &cloud));
    finds_neighbours(scene_of(cloud));
    CHECK(remove(path) == 0);
    REFUSED(pw_cloud_open(path, strlen(path), &cloud), INVALID, "cannot be read");

    REFUSED(pw_cloud_from_bytes(bytes, length - 1, &cloud), INVALID, "cut short");
    bytes[length / 2] ^= 1;
    REFUSED(pw_cloud_from_bytes(bytes, length, &cloud), INVALID, "damaged");
    free(bytes);
}

void test_scans(void) {
    finds_neighbours(scene_of(wall()));
    an_outline_selects_with_no_camera();
    a_saved_cloud_opens_from_bytes_and_from_a_file();
}
