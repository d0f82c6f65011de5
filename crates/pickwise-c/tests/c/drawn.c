// Meshes, the visible rule, snapping and sections. Through `lens`, a unit is 30 pixels at a depth of 10.
#include "kit.h"

enum { WALL = 1, KNOB, SAFE, PANE };

static const float SQUARE[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
static const uint32_t HALVES[] = {0, 1, 2, 0, 2, 3};

static PwScene *scene;
static PwCamera *camera;
static PwRule visible;
static PwFilter filter;

static void add_box(uint64_t id, PwBounds bounds) {
    PwMesh *mesh;
    OK(pw_mesh_new_cuboid(&bounds, &mesh));
    OK(pw_scene_insert_mesh(scene, id, mesh, NULL));
    OK(pw_mesh_free(mesh));
}

// A square of 2 by 2 that faces the eye from a depth of 5.
static PwPlacedMesh add_pane(void) {
    PwMesh *mesh;
    PwPlacedMesh placed;
    OK(pw_mesh_new(&(PwPoints){.data = SQUARE, .count = 4}, HALVES, 6, &mesh));
    OK(pw_placed_mesh_init(&placed, sizeof placed));
    placed.transform.columns[14] = -5;
    OK(pw_scene_insert_mesh(scene, PANE, mesh, &placed));
    OK(pw_mesh_free(mesh));
    return placed;
}

static PwAim at(double x, double y) { return (PwAim){.pixel = {x, y}, .camera = camera}; }

static PwHit hit_at(double x, double y) {
    const PwAim aim = at(x, y);
    PwHit hit = {.id = 0};
    size_t count;
    OK(pw_scene_pick(scene, &aim, &visible, &filter, &hit, 1, &count));
    return hit;
}

static void a_near_miss_takes_the_knob_and_not_the_wall(void) {
    PwHit hit = hit_at(405, 300);
    CHECK(hit.id == KNOB && hit.has_gap && !hit.has_touch);
    CHECK(fabs(hit.gap - 2) < 0.1 && fabs(hit.at.x - 0.1) < 0.01);
    visible.small_bonus = 0;
    CHECK(hit_at(405, 300).id == WALL);
    visible.spread = -1;
    REFUSED(pw_scene_pick(scene, &AHEAD, &visible, NULL, &hit, 1, &(size_t){0}), INVALID, "spread");
}

static void a_hit_has_its_triangle_and_follows_a_deformed_mesh(void) {
    add_pane();
    PwHit hit = hit_at(370, 270);
    CHECK(hit.id == PANE && hit.has_triangle && hit.triangle == 1 && hit.has_barycentric && hit.has_normal);
    NEAR(hit.barycentric.x, 0.25);
    NEAR(hit.barycentric.z, 0.5);
    NEAR(hit.normal.z, 1);

    const double pushed[] = {-1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1};
    REFUSED(pw_scene_deform_mesh(scene, PANE, &(PwPoints){pushed, 3, 0, PW_SCALAR_DOUBLE}), INVALID, "vertices");
    OK(pw_scene_deform_mesh(scene, PANE, &(PwPoints){pushed, 4, 0, PW_SCALAR_DOUBLE}));
    NEAR(hit_at(370, 270).at.z, -6);

    PwMesh *rest, *posed;
    PwMeshInfo info;
    OK(pw_mesh_new(&(PwPoints){.data = SQUARE, .count = 4}, HALVES, 6, &rest));
    OK(pw_mesh_deformed(rest, &(PwPoints){pushed, 4, 0, PW_SCALAR_DOUBLE}, &posed));
    OK(pw_mesh_info(posed, &info));
    CHECK(info.vertices == 4 && info.triangles == 2);
    OK(pw_scene_set_mesh(scene, PANE, posed, NULL));
    NEAR(hit_at(370, 270).at.z, -1);
    OK(pw_mesh_free(rest));
    OK(pw_mesh_free(posed));
}

static void sides_glass_and_overlays(void) {
    PwPlacedMesh pane = add_pane(), back;
    CHECK(hit_at(400, 300).id == PANE);
    pane.sides = PW_SIDES_BACK;
    OK(pw_scene_set_mesh(scene, PANE, NULL, &pane));
    CHECK(hit_at(400, 300).id == KNOB);
    pane.sides = PW_SIDES_FRONT;
    pane.hides = 0;
    OK(pw_scene_set_mesh(scene, PANE, NULL, &pane));
    CHECK(hit_at(400, 300).id == KNOB);
    OK(pw_scene_placed_mesh(scene, PANE, &back, sizeof back));
    CHECK(back.sides == PW_SIDES_FRONT && !back.hides && back.transform.columns[14] == -5);

    PwTarget handle;
    OK(pw_target_init(&handle, sizeof handle));
    handle.shape = PW_SHAPE_SPHERE;
    handle.at.z = -30;
    handle.radius = 3;
    handle.overlay = 1;
    OK(pw_scene_insert(scene, 9, &handle));
    CHECK(hit_at(400, 300).id == 9);
}

static PwCandidate fate_of(uint64_t id, double x, double y) {
    const PwAim aim = at(x, y);
    PwCandidate all[8];
    size_t count, place = 0;
    OK(pw_scene_explain(scene, &aim, &visible, &filter, 4, NULL, all, 8, &count));
    while (place < count && all[place].id != id)
        place++;
    CHECK(place < count);
    return all[place];
}

static void a_section_opens_the_wall_and_explain_says_why(void) {
    PwCandidate safe = fate_of(SAFE, 460, 300);
    CHECK(safe.outcome == PW_OUTCOME_HIDDEN && safe.has_hidden_by && safe.hidden_by == WALL);
    filter.clip = &(PwPlane){0, 0, -1, -12};
    filter.clip_count = 1;
    CHECK(hit_at(460, 300).id == SAFE && fate_of(WALL, 460, 300).outcome == PW_OUTCOME_CUT_AWAY);
    filter.clip = &(PwPlane){0, 0, 0, 1};
    REFUSED(pw_scene_pick(scene, &AHEAD, &visible, &filter, &(PwHit){0}, 1, &(size_t){0}), INVALID, "clip");
}

static void snaps_to_a_corner_a_midpoint_and_a_face(void) {
    PwSnapped place;
    PwBool found;
    PwAim aim = at(545, 154);
    OK(pw_scene_snap(scene, &aim, NULL, NULL, &place, &found));
    CHECK(found && place.id == WALL && place.kind == PW_SNAP_KIND_VERTEX);
    CHECK(place.at.x == 5 && place.at.y == 5 && place.at.z == -10);
    aim = at(552, 303);
    OK(pw_scene_snap(scene, &aim, NULL, NULL, &place, &found));
    CHECK(found && place.kind == PW_SNAP_KIND_MIDPOINT && place.has_ends);
    NEAR(fabs(place.ends.from.y - place.ends.to.y), 10);

    PwSnap snap;
    OK(pw_snap_init(&snap, sizeof snap));
    aim = at(340, 240);
    OK(pw_scene_snap(scene, &aim, &snap, NULL, &place, &found));
    CHECK(found && place.kind == PW_SNAP_KIND_FACE && place.has_normal && place.normal.z == 1);
    snap.face = 0;
    OK(pw_scene_snap(scene, &aim, &snap, NULL, &place, &found));
    CHECK(!found);
    snap.crease = 200;
    REFUSED(pw_scene_snap(scene, &aim, &snap, NULL, &place, &found), INVALID, "crease");
}

// A bit for each id.
static int selected(PwBool enclosed, PwBool front) {
    PwRegion box;
    PwSelected all[4];
    size_t count;
    int bits = 0;
    OK(pw_region_init(&box, sizeof box));
    box.kind = PW_REGION_KIND_RECTANGLE;
    box.from = (PwVec2){350, 250};
    box.to = (PwVec2){500, 350};
    box.enclosed = enclosed;
    box.front = front;
    OK(pw_scene_select(scene, camera, &box, NULL, all, 4, &count));
    while (count--)
        bits |= 1 << all[count].id;
    return bits;
}

static void a_box_takes_what_it_touches_holds_or_shows(void) {
    CHECK(selected(0, 0) == (1 << WALL | 1 << KNOB | 1 << SAFE));
    CHECK(selected(1, 0) == (1 << KNOB | 1 << SAFE));
    CHECK(selected(0, 1) == (1 << WALL | 1 << KNOB));
}

static void meshes_move_and_a_bad_edit_changes_nothing(void) {
    PwMatrix aside = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 20, 0, 0, 1}}, flat = aside;
    flat.columns[5] = 0;
    REFUSED(pw_scene_move_mesh(scene, WALL, &flat), INVALID, "singular");
    REFUSED(pw_scene_move_mesh(scene, 77, &aside), UNKNOWN_ID, "77");
    CHECK(hit_at(460, 300).id == WALL);
    OK(pw_scene_move_mesh(scene, WALL, &aside));
    CHECK(hit_at(460, 300).id == SAFE);
    OK(pw_scene_set_transforms(scene, (uint64_t[]){SAFE}, &(PwMatrices){&aside, 1, 0, PW_SCALAR_DOUBLE}, NULL));
    CHECK(hit_at(460, 300).id == 0);

    uint64_t ids[3];
    size_t count;
    PwSceneInfo info;
    OK(pw_scene_remove(scene, WALL));
    OK(pw_scene_ids(scene, PW_THING_MESH, ids, 3, &count));
    OK(pw_scene_info(scene, &info));
    CHECK(count == 2 && ids[0] + ids[1] == KNOB + SAFE && info.meshes == 2);
}

static void an_occluder_for_sight_only_hides_nothing_from_picks(void) {
    PwMesh *mesh;
    PwOccluder occluder;
    OK(pw_mesh_new_cuboid(&(PwBounds){{-9, -9, -3}, {9, 9, -2}}, &mesh));
    OK(pw_scene_insert_occluder(scene, 1, mesh, NULL));
    CHECK(hit_at(400, 300).id == 0);
    OK(pw_occluder_init(&occluder, sizeof occluder));
    occluder.sight_only = 1;
    OK(pw_scene_set_occluder(scene, 1, NULL, &occluder));
    CHECK(hit_at(400, 300).id == KNOB);
    OK(pw_mesh_free(mesh));
}

static void a_cloud_takes_any_transform(void) {
    PwCloud *cloud;
    PwPlacement placement;
    OK(pw_cloud_new(&(PwPoints){.data = SQUARE, .count = 4}, NULL, &cloud));
    OK(pw_placement_init(&placement, sizeof placement));
    placement.has_transform = 1;
    placement.transform = (PwMatrix){{-5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1}};
    OK(pw_scene_insert_cloud(scene, 9, cloud, &placement));
    const PwHit hit = hit_at(100, 240);
    CHECK(hit.id == 9 && hit.index == 2);
    OK(pw_scene_placement(scene, 9, &placement, sizeof placement));
    CHECK(placement.has_transform && placement.transform.columns[0] == -5);
    OK(pw_cloud_free(cloud));
}

// Each starts with a wall that has a knob in its middle, and a safe behind it.
void test_drawn(void) {
    void (*const tests[])(void) = {
        a_near_miss_takes_the_knob_and_not_the_wall,
        a_hit_has_its_triangle_and_follows_a_deformed_mesh,
        sides_glass_and_overlays,
        a_section_opens_the_wall_and_explain_says_why,
        snaps_to_a_corner_a_midpoint_and_a_face,
        a_box_takes_what_it_touches_holds_or_shows,
        meshes_move_and_a_bad_edit_changes_nothing,
        an_occluder_for_sight_only_hides_nothing_from_picks,
        a_cloud_takes_any_transform,
    };
    camera = lens();
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        OK(pw_scene_new(&scene));
        OK(pw_rule_init(&visible, sizeof visible, PW_RULE_KIND_VISIBLE));
        OK(pw_filter_init(&filter, sizeof filter));
        add_box(WALL, (PwBounds){{-5, -5, -10.2}, {5, 5, -10}});
        add_box(KNOB, (PwBounds){{-0.1, -0.1, -10}, {0.1, 0.1, -9.9}});
        add_box(SAFE, (PwBounds){{2, -1, -16}, {4, 1, -15}});
        tests[test]();
        OK(pw_scene_free(scene));
    }
    OK(pw_camera_free(camera));
}
